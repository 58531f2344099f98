-- Each file can be run again, by the server or under psql, and records itself.
CREATE TABLE IF NOT EXISTS farescout_migrations (version integer PRIMARY KEY);

-- Every token hangs from an account, so Disconnect is one DELETE.
CREATE TABLE IF NOT EXISTS accounts (
    id text PRIMARY KEY, -- Google's subject
    email text NOT NULL,
    -- A 12-byte nonce, then AES-256-GCM with the account's id as associated data.
    sealed_key bytea,
    -- Which master key sealed it, so that rotation can one day be staged.
    key_version integer NOT NULL DEFAULT 1,
    created_at timestamptz NOT NULL
);

CREATE TABLE IF NOT EXISTS connect_tokens (
    hash bytea PRIMARY KEY,
    account_id text NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);
CREATE INDEX IF NOT EXISTS connect_tokens_account ON connect_tokens (account_id);

INSERT INTO farescout_migrations VALUES (1) ON CONFLICT DO NOTHING;
