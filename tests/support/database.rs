//! An empty database for one test: under `TEST_DATABASE_URL`, or else in a Postgres started for this run.

use super::Cluster;
use reqwest::Url;
use std::{
    env,
    process::{Command, Stdio},
    sync::{Arc, LazyLock},
};

static SHARED: LazyLock<Result<Arc<Cluster>, String>> = LazyLock::new(|| start(&[]));

pub struct TestDatabase {
    pub url: String,
    name: String,
    server_url: String,
    /// `None` under `TEST_DATABASE_URL`.
    cluster: Option<Arc<Cluster>>,
}

fn start(options: &[&str]) -> Result<Arc<Cluster>, String> {
    Cluster::start(options).map(Arc::new).map_err(|error| error.to_string())
}

impl TestDatabase {
    pub fn new() -> Self {
        match env::var("TEST_DATABASE_URL").ok().filter(|url| !url.is_empty()) {
            Some(url) => Self::create(url, None),
            None => Self::in_cluster(SHARED.clone()),
        }
    }

    /// In a Postgres of its own, which the test may stop. `options` are those of `scripts/with-postgres`.
    pub fn alone(options: &[&str]) -> Self {
        Self::in_cluster(start(options))
    }

    fn in_cluster(cluster: Result<Arc<Cluster>, String>) -> Self {
        let cluster = cluster.unwrap_or_else(|cause| panic!("this test needs Postgres. {cause}"));
        Self::create(cluster.url.clone(), Some(cluster))
    }

    fn create(server_url: String, cluster: Option<Arc<Cluster>>) -> Self {
        let name = format!("farescout_test_{:016x}", fastrand::u64(..));
        let mut url = Url::parse(&server_url).expect("TEST_DATABASE_URL is a URL");
        url.set_path(&name);
        let database = Self { url: url.into(), name, server_url, cluster };
        database.run("psql", &["-Xc", &format!("CREATE DATABASE {}", database.name), &database.server_url]);
        database
    }

    /// A line for each row, with `|` between columns.
    pub fn sql(&self, statement: &str) -> String {
        self.run("psql", &["-XAtc", statement, &self.url]).trim().into()
    }

    /// The output of one of Postgres's programs, which must succeed.
    pub fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = self.command(program, arguments).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        assert!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).envs(self.cluster.iter().flat_map(|cluster| cluster.vars.clone()));
        command
    }
}

impl Drop for TestDatabase {
    fn drop(&mut self) {
        // Not awaited: it waits for any connection that this thread's server has half opened.
        let statement = format!("DROP DATABASE {} WITH (FORCE)", self.name);
        self.command("psql", &["-Xqc", &statement, &self.server_url]).stderr(Stdio::null()).spawn().ok();
    }
}
