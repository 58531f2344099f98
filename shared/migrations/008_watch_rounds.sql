-- The dates that a watch has searched live in its present round, with their estimates then.
ALTER TABLE watches ADD COLUMN IF NOT EXISTS tried jsonb NOT NULL DEFAULT '{}';

INSERT INTO farescout_migrations VALUES (8) ON CONFLICT DO NOTHING;
