//! Parameters that know their SQL type, which spares the round trip that would ask the server.

use jiff::{Timestamp, civil::Date};
use serde_json::Value;
use tokio_postgres::types::{ToSql, Type};

pub trait Param: ToSql + Sync {
    fn sql_type(&self) -> Type;
}

macro_rules! params {
    ($($rust:ty => $sql:ident,)+) => {
        $(impl Param for $rust {
            fn sql_type(&self) -> Type {
                Type::$sql
            }
        })+
    };
}

params! {
    &str => TEXT,
    String => TEXT,
    Option<&str> => TEXT,
    Vec<String> => TEXT_ARRAY,
    Vec<u8> => BYTEA,
    Option<Vec<u8>> => BYTEA,
    bool => BOOL,
    i64 => INT8,
    Vec<i64> => INT8_ARRAY,
    Timestamp => TIMESTAMPTZ,
    Option<Timestamp> => TIMESTAMPTZ,
    Date => DATE,
    Option<Date> => DATE,
    Option<f64> => FLOAT8,
    Option<i64> => INT8,
    Value => JSONB,
    Option<Value> => JSONB,
}
