--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: draw_allowance(text, date, bigint, bigint, bigint, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.draw_allowance(account text, on_day date, fewest bigint, most bigint, account_cap bigint, total_cap bigint, OUT granted bigint, OUT account_used bigint, OUT total_used bigint) RETURNS record
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: register_client(text, text, text[], bytea, bytea, timestamp with time zone, bigint, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.register_client(new_id text, new_name text, uris text[], secret bytea, address bytea, at timestamp with time zone, address_cap bigint, day_cap bigint) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: return_allowance(text, date, bigint, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.return_allowance(account text, on_day date, to_account bigint, to_total bigint, OUT account_used bigint, OUT total_used bigint) RETURNS record
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE allowance_usage SET used = greatest(used - to_total, 0)
    WHERE day = on_day AND account_id = '*' RETURNING used INTO total_used;
    UPDATE allowance_usage SET used = greatest(used - to_account, 0)
    WHERE day = on_day AND account_id = account RETURNING used INTO account_used;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: accounts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.accounts (
    id text NOT NULL,
    email text NOT NULL,
    sealed_key bytea,
    key_version integer DEFAULT 1 NOT NULL,
    created_at timestamp with time zone NOT NULL
);


--
-- Name: allowance_usage; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.allowance_usage (
    account_id text NOT NULL,
    day date NOT NULL,
    used bigint NOT NULL,
    CONSTRAINT allowance_usage_used_check CHECK ((used >= 0))
);


--
-- Name: call_counts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.call_counts (
    hour bigint NOT NULL,
    counter text NOT NULL,
    count bigint NOT NULL
);


--
-- Name: connect_tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.connect_tokens (
    hash bytea NOT NULL,
    account_id text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: farescout_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.farescout_migrations (
    version integer NOT NULL
);


--
-- Name: oauth_clients; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.oauth_clients (
    id text NOT NULL,
    name text NOT NULL,
    redirect_uris text[] NOT NULL,
    secret_hash bytea,
    address_hash bytea,
    created_at timestamp with time zone NOT NULL,
    consent_shown_at timestamp with time zone,
    fresh_until timestamp with time zone
);


--
-- Name: oauth_codes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.oauth_codes (
    hash bytea NOT NULL,
    account_id text NOT NULL,
    client_id text NOT NULL,
    redirect_uri text NOT NULL,
    code_challenge text NOT NULL,
    resource text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: oauth_grants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.oauth_grants (
    id bigint NOT NULL,
    account_id text NOT NULL,
    client_id text NOT NULL,
    resource text NOT NULL
);


--
-- Name: oauth_grants_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.oauth_grants ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.oauth_grants_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: oauth_tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.oauth_tokens (
    hash bytea NOT NULL,
    grant_id bigint NOT NULL,
    kind text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    rotated_at timestamp with time zone,
    CONSTRAINT oauth_tokens_kind_check CHECK ((kind = ANY (ARRAY['access'::text, 'refresh'::text])))
);


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.accounts VALUES ('Rx0GHmlQn8lxsH-HGqxuqRQO5OEG-ITbJ7iK0G2HeDI', 'traveller@example.com', '\x61a115150dcd04b4e77ffc133c5a62225d07355cad71ffd9b6c7d7fba788486b9935f8ca7c7c3f6328062c018e8916193f5e1236955107c48c7811ff16232a90c21047320a111522715440523367', 1, '2027-01-04 16:12:25.111396+00');
INSERT INTO public.accounts VALUES ('W3HtX5RiQNx287fCS9y7w1KChOxfRRkkn7cCaG8N9bg', 'other@example.com', NULL, 1, '2027-01-04 16:12:25.140952+00');


--
-- Data for Name: allowance_usage; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.allowance_usage VALUES ('*', '2027-01-04', 3);
INSERT INTO public.allowance_usage VALUES ('W3HtX5RiQNx287fCS9y7w1KChOxfRRkkn7cCaG8N9bg', '2027-01-04', 3);


--
-- Data for Name: call_counts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.call_counts VALUES (499744, 'results_returned', 40);
INSERT INTO public.call_counts VALUES (499744, 'tool_calls', 4);
INSERT INTO public.call_counts VALUES (499744, 'upstream_calls', 4);


--
-- Data for Name: connect_tokens; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.connect_tokens VALUES ('\x17d66f617e2bb3fbb88450b3a3f7eba71e9ca23482bb0dfb0c33b94d72223051', 'Rx0GHmlQn8lxsH-HGqxuqRQO5OEG-ITbJ7iK0G2HeDI', '2027-04-04 16:12:25.119114+00');


--
-- Data for Name: farescout_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.farescout_migrations VALUES (1);
INSERT INTO public.farescout_migrations VALUES (2);
INSERT INTO public.farescout_migrations VALUES (3);
INSERT INTO public.farescout_migrations VALUES (4);


--
-- Data for Name: oauth_clients; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.oauth_clients VALUES ('fpcl_f9XcY_6EpimbXY9qlIhOmd1lSGXLoLzozy4t_2GhFwY', 'Confidential example', '{https://client.example/callback}', '\x39f20905efab7bb02fb77d155fa07225b5d2baf32fbc2ed1df9d14ec8a1868a5', '\x6b4500f68361bef40f1424685d21ff7af9bc95426b2926c3fc7b551396d14006', '2027-01-04 16:12:25.123275+00', '2027-01-04 16:12:25.129728+00', NULL);
INSERT INTO public.oauth_clients VALUES ('fpcl__qI3q4S-9Iz50bgEjBN5H75TL1EmpNLlEj_XGJT1aTw', 'Public example', '{https://client.example/callback}', NULL, '\x6b4500f68361bef40f1424685d21ff7af9bc95426b2926c3fc7b551396d14006', '2027-01-04 16:12:25.121018+00', '2027-01-04 16:12:25.139804+00', NULL);


--
-- Data for Name: oauth_codes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.oauth_codes VALUES ('\x98afc72ce65c8d5047345bda6726560cf67fb36d3a9e6e6f52db22fd56844423', 'Rx0GHmlQn8lxsH-HGqxuqRQO5OEG-ITbJ7iK0G2HeDI', 'fpcl__qI3q4S-9Iz50bgEjBN5H75TL1EmpNLlEj_XGJT1aTw', 'https://client.example/callback', 'E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM', 'https://travel.example', '2027-01-04 16:22:25.134691+00');


--
-- Data for Name: oauth_grants; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.oauth_grants OVERRIDING SYSTEM VALUE VALUES (1, 'Rx0GHmlQn8lxsH-HGqxuqRQO5OEG-ITbJ7iK0G2HeDI', 'fpcl__qI3q4S-9Iz50bgEjBN5H75TL1EmpNLlEj_XGJT1aTw', 'https://travel.example');
INSERT INTO public.oauth_grants OVERRIDING SYSTEM VALUE VALUES (2, 'Rx0GHmlQn8lxsH-HGqxuqRQO5OEG-ITbJ7iK0G2HeDI', 'fpcl_f9XcY_6EpimbXY9qlIhOmd1lSGXLoLzozy4t_2GhFwY', 'https://travel.example');
INSERT INTO public.oauth_grants OVERRIDING SYSTEM VALUE VALUES (3, 'W3HtX5RiQNx287fCS9y7w1KChOxfRRkkn7cCaG8N9bg', 'fpcl__qI3q4S-9Iz50bgEjBN5H75TL1EmpNLlEj_XGJT1aTw', 'https://travel.example');


--
-- Data for Name: oauth_tokens; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.oauth_tokens VALUES ('\xb73c2e2c92ce238a2d209c0b079fba90cff9f7e7cfde9ddc4931d11e0834b908', 1, 'access', '2027-01-04 17:12:25.127451+00', NULL);
INSERT INTO public.oauth_tokens VALUES ('\xbe660297a69901f8b531c0585e6590aa9130efced0253ae55f0b20dc043f6285', 1, 'refresh', '2027-02-03 16:12:25.127451+00', NULL);
INSERT INTO public.oauth_tokens VALUES ('\x143fe743aafacbf33f95a34d05f8a4116c8363226a8ee73b1a7999696810b620', 2, 'access', '2027-01-04 17:12:25.131765+00', NULL);
INSERT INTO public.oauth_tokens VALUES ('\x417c29262d1f43b565dbcb1f4207efc104c22bf7e2d94c5a554985ff53084108', 2, 'refresh', '2027-02-03 16:12:25.131765+00', NULL);
INSERT INTO public.oauth_tokens VALUES ('\xe926a6fda8075b51847a1a6a9d790bc4bdd78845d5a76065c6b0e1a012580dd5', 3, 'access', '2027-01-04 17:12:25.141846+00', NULL);
INSERT INTO public.oauth_tokens VALUES ('\x52b7b714381c4942d9a637a204ceeaf141a376c51ec712847a949bbb87c42e9f', 3, 'refresh', '2027-02-03 16:12:25.141846+00', NULL);


--
-- Name: oauth_grants_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.oauth_grants_id_seq', 3, true);


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);


--
-- Name: allowance_usage allowance_usage_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.allowance_usage
    ADD CONSTRAINT allowance_usage_pkey PRIMARY KEY (day, account_id);


--
-- Name: call_counts call_counts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.call_counts
    ADD CONSTRAINT call_counts_pkey PRIMARY KEY (hour, counter);


--
-- Name: connect_tokens connect_tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.connect_tokens
    ADD CONSTRAINT connect_tokens_pkey PRIMARY KEY (hash);


--
-- Name: farescout_migrations farescout_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.farescout_migrations
    ADD CONSTRAINT farescout_migrations_pkey PRIMARY KEY (version);


--
-- Name: oauth_clients oauth_clients_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.oauth_clients
    ADD CONSTRAINT oauth_clients_pkey PRIMARY KEY (id);


--
-- Name: oauth_codes oauth_codes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.oauth_codes
    ADD CONSTRAINT oauth_codes_pkey PRIMARY KEY (hash);


--
-- Name: oauth_grants oauth_grants_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.oauth_grants
    ADD CONSTRAINT oauth_grants_pkey PRIMARY KEY (id);


--
-- Name: oauth_tokens oauth_tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.oauth_tokens
    ADD CONSTRAINT oauth_tokens_pkey PRIMARY KEY (hash);


--
-- Name: connect_tokens_account; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX connect_tokens_account ON public.connect_tokens USING btree (account_id);


--
-- Name: oauth_clients_created; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX oauth_clients_created ON public.oauth_clients USING btree (created_at);


--
-- Name: oauth_grants_account; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX oauth_grants_account ON public.oauth_grants USING btree (account_id);


--
-- Name: oauth_tokens_expiry; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX oauth_tokens_expiry ON public.oauth_tokens USING btree (expires_at);


--
-- Name: oauth_tokens_grant; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX oauth_tokens_grant ON public.oauth_tokens USING btree (grant_id);


--
-- Name: connect_tokens connect_tokens_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.connect_tokens
    ADD CONSTRAINT connect_tokens_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- Name: oauth_codes oauth_codes_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.oauth_codes
    ADD CONSTRAINT oauth_codes_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- Name: oauth_grants oauth_grants_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.oauth_grants
    ADD CONSTRAINT oauth_grants_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- Name: oauth_tokens oauth_tokens_grant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.oauth_tokens
    ADD CONSTRAINT oauth_tokens_grant_id_fkey FOREIGN KEY (grant_id) REFERENCES public.oauth_grants(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


