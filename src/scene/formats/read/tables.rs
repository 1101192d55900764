//! Reading a table into any struct that lists its fields, with errors that point at the key.

use crate::scene::Invalid;
use crate::scene::node::{self, Data, Node, ReadError, Table};
use crate::scene::value::{self, FieldValue, HasFields, unknown};
use crate::text::msg;

pub fn keys(record: &mut impl HasFields) -> Vec<&'static str> {
    record.fields().iter().map(|field| field.key).collect()
}

/// The tables that are written as `[[key]]`.
pub fn tables<'a>(table: &'a Table, key: &str) -> Result<&'a [Node], ReadError> {
    match node::get(table, key) {
        None => Ok(&[]),
        Some(Node { data: Data::List(items), .. }) => Ok(items),
        Some(node) => Err(node.error(msg!("want-tables", key = key))),
    }
}

pub fn refuse_unknown(table: &Table, known: &[&str]) -> Result<(), ReadError> {
    for (key, node) in table {
        if !known.contains(&key.as_str()) {
            return Err(node.error(unknown(key, known)));
        }
    }
    Ok(())
}

/// Reads the value of one key. `key` is only for the error message.
pub fn read_key<T: FieldValue + Default>(key: &str, node: &Node) -> Result<T, ReadError> {
    value::parse(&node.data).map_err(|cause| node.error(msg!("bad-key", key = key, cause = cause)))
}

/// Sets the fields that `table` has keys for, and leaves the others as they are.
pub fn read_fields(record: &mut impl HasFields, table: &Table) -> Result<(), ReadError> {
    for field in record.fields() {
        if let Some(node) = node::get(table, field.key)
            && let Err(cause) = field.value.read(&node.data)
        {
            return Err(node.error(msg!("bad-key", key = field.key, cause = cause)));
        }
    }
    Ok(())
}

/// Reads the fields, and then validates them. `table` starts at the byte `at`.
pub fn read_valid(record: &mut impl HasFields, table: &Table, at: usize) -> Result<(), ReadError> {
    read_fields(record, table)?;
    record.validate().map_err(|invalid| blame(table, at, invalid))
}

/// Reads the table `[key]`, if `parent` has one.
pub fn read_section(
    record: &mut impl HasFields,
    parent: &Table,
    key: &str,
) -> Result<(), ReadError> {
    let Some(node) = node::get(parent, key) else { return Ok(()) };
    let table = node.table(key)?;
    refuse_unknown(table, &keys(record))?;
    read_valid(record, table, node.at)
}

/// An error that points at the invalid key or, if the table lacks that key, at the byte `at`.
pub fn blame(table: &Table, at: usize, Invalid { key, cause }: Invalid) -> ReadError {
    ReadError {
        at: node::get(table, key).map_or(at, |node| node.at),
        cause: msg!("bad-key", key = key, cause = cause),
    }
}
