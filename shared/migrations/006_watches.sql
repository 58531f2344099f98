-- An approval or a connect URL from before our pages spoke of watches does not cover them.
ALTER TABLE oauth_codes ADD COLUMN IF NOT EXISTS may_watch boolean NOT NULL DEFAULT false;
ALTER TABLE oauth_grants ADD COLUMN IF NOT EXISTS may_watch boolean NOT NULL DEFAULT false;
ALTER TABLE connect_tokens ADD COLUMN IF NOT EXISTS may_watch boolean NOT NULL DEFAULT false;

-- An account that has started a watch. One run at a time checks its watches, in turn.
CREATE TABLE IF NOT EXISTS watchers (
    account_id text PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    leased_until timestamptz,
    wants_mail boolean NOT NULL DEFAULT true,
    -- It can only turn the mail off, and every mail has it, so it is not hashed.
    unsubscribe_token text NOT NULL UNIQUE,
    -- The flights plan of the key with this digest, as a check last saw it.
    key_digest bytea,
    plan_quota bigint,
    plan_left bigint,
    plan_seen_at timestamptz,
    plan_resets_at timestamptz
);

-- Requests by UTC day. They outlast a stopped watch, so that stopping one does not refill the account's share.
CREATE TABLE IF NOT EXISTS watch_spending (
    account_id text NOT NULL REFERENCES watchers ON DELETE CASCADE,
    day date NOT NULL,
    requests bigint NOT NULL,
    PRIMARY KEY (account_id, day)
);

CREATE TABLE IF NOT EXISTS watches (
    id text PRIMARY KEY,
    account_id text NOT NULL REFERENCES watchers ON DELETE CASCADE,
    -- Both are unique, which holds the limit and merges repeats even in a race. An ended watch has no slot.
    slot bigint CHECK (slot BETWEEN 1 AND 10),
    question_digest bytea NOT NULL,
    -- Arguments for a flight tool.
    question jsonb NOT NULL,
    title text NOT NULL,
    -- The site that it was started on, for the links in its mail.
    origin text NOT NULL,
    currency text NOT NULL,
    target_price double precision,
    first_price double precision,
    alerted_price double precision,
    requests_a_check bigint NOT NULL,
    last_date date NOT NULL,
    state text NOT NULL DEFAULT 'active',
    created_at timestamptz NOT NULL,
    -- NULL once it has ended.
    due_on date,
    UNIQUE (account_id, slot),
    UNIQUE (account_id, question_digest)
);
CREATE INDEX IF NOT EXISTS watches_due ON watches (due_on);

CREATE TABLE IF NOT EXISTS watch_checks (
    watch_id text NOT NULL REFERENCES watches ON DELETE CASCADE,
    at timestamptz NOT NULL,
    found jsonb NOT NULL,
    PRIMARY KEY (watch_id, at)
);

-- An alert is stored in the statement that records its check, and mailed afterwards.
CREATE TABLE IF NOT EXISTS watch_alerts (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    watch_id text NOT NULL REFERENCES watches ON DELETE CASCADE,
    at timestamptz NOT NULL,
    news jsonb NOT NULL,
    -- NULL once it has been mailed, or if it is not to be.
    mail_after timestamptz,
    mailed_at timestamptz
);
CREATE INDEX IF NOT EXISTS watch_alerts_watch ON watch_alerts (watch_id);
CREATE INDEX IF NOT EXISTS watch_alerts_unsent ON watch_alerts (mail_after) WHERE mail_after IS NOT NULL;

INSERT INTO farescout_migrations VALUES (6) ON CONFLICT DO NOTHING;
