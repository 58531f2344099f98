-- Free requests used on a UTC day. The row for account '*' is everybody's total.
-- It has no foreign key, so that Disconnect does not refill a day's allowance.
CREATE TABLE IF NOT EXISTS allowance_usage (
    account_id text NOT NULL,
    day date NOT NULL,
    used bigint NOT NULL CHECK (used >= 0),
    PRIMARY KEY (day, account_id)
);

-- Takes up to `most`, or nothing if fewer than `fewest` are left.
CREATE OR REPLACE FUNCTION draw_allowance(
    account text, on_day date, fewest bigint, most bigint, account_cap bigint, total_cap bigint,
    OUT granted bigint, OUT account_used bigint, OUT total_used bigint
) LANGUAGE plpgsql AS $$
BEGIN
    -- The total's row is locked first by every caller, which puts them in one order.
    INSERT INTO allowance_usage AS u VALUES ('*', on_day, 0)
    ON CONFLICT (day, account_id) DO UPDATE SET used = u.used RETURNING used INTO total_used;
    SELECT coalesce(sum(used), 0) INTO account_used FROM allowance_usage WHERE day = on_day AND account_id = account;

    granted := least(most, account_cap - account_used, total_cap - total_used);
    IF granted < greatest(fewest, 1) THEN
        granted := 0;
        RETURN;
    END IF;
    account_used := account_used + granted;
    total_used := total_used + granted;
    INSERT INTO allowance_usage VALUES ('*', on_day, total_used), (account, on_day, account_used)
    ON CONFLICT (day, account_id) DO UPDATE SET used = excluded.used;
END $$;

CREATE OR REPLACE FUNCTION return_allowance(
    account text, on_day date, to_account bigint, to_total bigint, OUT account_used bigint, OUT total_used bigint
) LANGUAGE plpgsql AS $$
BEGIN
    UPDATE allowance_usage SET used = greatest(used - to_total, 0)
    WHERE day = on_day AND account_id = '*' RETURNING used INTO total_used;
    UPDATE allowance_usage SET used = greatest(used - to_account, 0)
    WHERE day = on_day AND account_id = account RETURNING used INTO account_used;
END $$;

INSERT INTO farescout_migrations VALUES (3) ON CONFLICT DO NOTHING;
