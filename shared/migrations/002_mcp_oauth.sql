-- Registered clients, and the last good copy of each client metadata document that reached consent.
CREATE TABLE IF NOT EXISTS oauth_clients (
    id text PRIMARY KEY,
    name text NOT NULL,
    redirect_uris text[] NOT NULL,
    secret_hash bytea,
    -- A keyed hash of the address that registered, for the daily cap. The sweep clears it.
    address_hash bytea,
    created_at timestamptz NOT NULL,
    consent_shown_at timestamptz,
    -- Set for a metadata document: when to fetch it again.
    fresh_until timestamptz
);
CREATE INDEX IF NOT EXISTS oauth_clients_created ON oauth_clients (created_at);

CREATE TABLE IF NOT EXISTS oauth_codes (
    hash bytea PRIMARY KEY,
    account_id text NOT NULL REFERENCES accounts ON DELETE CASCADE,
    client_id text NOT NULL,
    redirect_uri text NOT NULL,
    code_challenge text NOT NULL,
    resource text NOT NULL,
    expires_at timestamptz NOT NULL
);

-- One approval, and so one family of tokens.
CREATE TABLE IF NOT EXISTS oauth_grants (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    account_id text NOT NULL REFERENCES accounts ON DELETE CASCADE,
    client_id text NOT NULL,
    resource text NOT NULL
);
CREATE INDEX IF NOT EXISTS oauth_grants_account ON oauth_grants (account_id);

CREATE TABLE IF NOT EXISTS oauth_tokens (
    hash bytea PRIMARY KEY,
    grant_id bigint NOT NULL REFERENCES oauth_grants ON DELETE CASCADE,
    kind text NOT NULL CHECK (kind IN ('access', 'refresh')),
    expires_at timestamptz NOT NULL,
    -- A used refresh token is kept: a deleted one would look like one that was never issued.
    rotated_at timestamptz
);
CREATE INDEX IF NOT EXISTS oauth_tokens_grant ON oauth_tokens (grant_id);
CREATE INDEX IF NOT EXISTS oauth_tokens_expiry ON oauth_tokens (expires_at);

-- Registers a client unless a cap is reached. Returns the day's count with it, or NULL.
CREATE OR REPLACE FUNCTION register_client(
    new_id text, new_name text, uris text[], secret bytea, address bytea, at timestamptz, address_cap bigint, day_cap bigint
) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    in_all bigint;
    from_address bigint;
BEGIN
    -- Counting and inserting must be one step, or a burst would pass the cap.
    PERFORM pg_advisory_xact_lock(hashtext('farescout register'));
    SELECT count(*), count(*) FILTER (WHERE address_hash = address) INTO in_all, from_address
    FROM oauth_clients WHERE created_at > at - interval '24 hours' AND fresh_until IS NULL;
    IF in_all >= day_cap OR from_address >= address_cap THEN
        RETURN NULL;
    END IF;
    INSERT INTO oauth_clients (id, name, redirect_uris, secret_hash, address_hash, created_at)
    VALUES (new_id, new_name, uris, secret, address, at);
    RETURN in_all + 1;
END $$;

INSERT INTO farescout_migrations VALUES (2) ON CONFLICT DO NOTHING;
