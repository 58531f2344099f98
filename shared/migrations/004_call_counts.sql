-- Hourly totals for /metrics. They say nothing about any caller.
CREATE TABLE IF NOT EXISTS call_counts (
    hour bigint NOT NULL, -- since 1970
    counter text NOT NULL,
    count bigint NOT NULL,
    PRIMARY KEY (hour, counter)
);

INSERT INTO farescout_migrations VALUES (4) ON CONFLICT DO NOTHING;
