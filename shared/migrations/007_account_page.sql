-- A browser is signed in only while its row is here. There is no foreign key: signing in makes no account.
CREATE TABLE IF NOT EXISTS browser_sessions (
    hash bytea PRIMARY KEY,
    account_id text NOT NULL,
    expires_at timestamptz NOT NULL,
    -- Hashes of the authorization requests that it approved, so that Back and Deny can be answered truly.
    approved_requests bytea[] NOT NULL DEFAULT '{}'
);
CREATE INDEX IF NOT EXISTS browser_sessions_account ON browser_sessions (account_id);

-- What the check of a key learned about each listing that it tried.
CREATE TABLE IF NOT EXISTS key_checks (
    account_id text NOT NULL REFERENCES accounts ON DELETE CASCADE,
    listing text NOT NULL,
    -- SHA-256 of accounts.sealed_key. An older release replaces a key without clearing these rows.
    key_digest bytea NOT NULL,
    subscription text NOT NULL,
    checked_at timestamptz NOT NULL,
    PRIMARY KEY (account_id, listing)
);

-- The token's last four characters, by which its owner tells one URL from another. NULL from older releases.
ALTER TABLE connect_tokens ADD COLUMN IF NOT EXISTS ending text;

-- The default is set apart, so that earlier approvals stay NULL and are not given today's date.
ALTER TABLE oauth_grants ADD COLUMN IF NOT EXISTS created_at timestamptz;
ALTER TABLE oauth_grants ALTER COLUMN created_at SET DEFAULT now();

INSERT INTO farescout_migrations VALUES (7) ON CONFLICT DO NOTHING;
