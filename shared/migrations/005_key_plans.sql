-- What a stored key's plan on each listing had left when it was last seen.
CREATE TABLE IF NOT EXISTS key_plans (
    account_id text NOT NULL REFERENCES accounts ON DELETE CASCADE,
    listing text NOT NULL,
    -- SHA-256 of accounts.sealed_key. An older release replaces a key without clearing these rows.
    key_digest bytea NOT NULL,
    remaining bigint NOT NULL, -- negative in overage
    is_spent boolean NOT NULL, -- the gateway refuses its requests
    seen_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (account_id, listing)
);

INSERT INTO farescout_migrations VALUES (5) ON CONFLICT DO NOTHING;
