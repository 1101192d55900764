//! Edits TOML text in place, so that saving keeps a hand-written file's comments and layout.
//!
//! It compares what the file meant with what it should now mean, and touches only what differs.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, TableLike, Value};

use crate::scene::node::{self, Data, Node, Table};
use crate::scene::{BodyKind, limits};
use crate::text::keyword::Keyword;

type Keys = [(String, Node)];

/// Writes a whole tree.
pub fn print(tree: &Table) -> String {
    apply("", &Vec::new(), tree).unwrap_or_default()
}

/// `text`, which means `old`, changed to mean `new`.
pub fn apply(text: &str, old: &Table, new: &Table) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    // An empty file means the defaults, but a saved one should still state its format.
    let stated: Table =
        old.iter().filter(|(key, _)| key != "format" || !document.is_empty()).cloned().collect();
    let order_of = |tree: &Table| {
        tree.iter().map(|(key, _)| key.clone()).filter(|key| is_section(key)).collect::<Vec<_>>()
    };
    merge_table(document.as_table_mut(), &stated, new, false)?;
    if order_of(old) != order_of(new) || node::get(new, "step").is_some() {
        number_sections(document.as_table_mut(), new, &mut 1);
    }
    Some(document.to_string().trim_start_matches('\n').to_owned())
}

/// The comments of a file that cannot be edited in place, to stand at the top of its successor.
pub fn comments_of(text: &str) -> String {
    let comment = |line: &str| {
        let start = line
            .match_indices('#')
            .map(|(at, _)| at)
            .find(|&at| line[..at].matches('"').count().is_multiple_of(2))?;
        Some(line[start..].replace(char::is_control, " ") + "\n")
    };
    text.lines().filter_map(comment).collect()
}

fn is_repeated(key: &str) -> bool {
    key == "step" || BodyKind::names().contains(&key)
}

fn is_section(key: &str) -> bool {
    is_repeated(key) || ["view", "film", "solution", "carried"].contains(&key)
}

fn keys_of(node: &Node) -> &Keys {
    if let Data::Table(table) = &node.data { table } else { &[] }
}

fn all<'a>(tree: &'a Keys, key: &str) -> Vec<&'a Keys> {
    tree.iter().filter(|(name, _)| name == key).map(|(_, node)| keys_of(node)).collect()
}

fn merge_table(table: &mut dyn TableLike, old: &Keys, new: &Keys, inline: bool) -> Option<()> {
    let mut keys: Vec<&str> = Vec::new();
    for (key, _) in new.iter().chain(old) {
        if !keys.contains(&key.as_str()) {
            keys.push(key);
        }
    }
    for key in keys {
        let before = node::get(old, key);
        let after = node::get(new, key);
        if is_repeated(key) {
            merge_repeated(table, key, &all(old, key), &all(new, key), inline)?;
        } else if before == after {
        } else if is_section(key) && (after.is_some() || key != "solution") {
            let empty =
                if inline { Item::Value(InlineTable::new().into()) } else { toml_edit::table() };
            let section = table.entry(key).or_insert(empty);
            let inline = section.is_inline_table();
            merge_table(
                section.as_table_like_mut()?,
                before.map_or(&[], keys_of),
                after.map_or(&[], keys_of),
                inline,
            )?;
        } else if let Some(node) = after {
            set(table, key, &node.data);
        } else {
            remove(table, key);
        }
    }
    Some(())
}

fn set(table: &mut dyn TableLike, key: &str, data: &Data) {
    if let (Some(words), Data::Table(parts)) =
        (table.get_mut(key).and_then(Item::as_table_like_mut), data)
    {
        for (language, part) in parts {
            set(words, language, &part.data);
        }
        return;
    }
    let mut value = value_of(data);
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
}

/// A key that has gone back to its default is dropped, but its comments move to a neighbor.
fn remove(table: &mut dyn TableLike, key: &str) {
    let above =
        table.key(key).and_then(|key| key.leaf_decor().prefix()?.as_str()).unwrap_or("").to_owned();
    let removed = table.remove(key);
    let beside =
        removed.as_ref().and_then(|item| item.as_value()?.decor().suffix()?.as_str()).unwrap_or("");
    let comments = comments_of(&format!("{above}\n{beside}"));
    let mut values = table.iter_mut().filter(|(_, item)| item.is_value());
    if !comments.is_empty()
        && let Some((mut neighbor, _)) = values.next()
    {
        let own = neighbor
            .leaf_decor()
            .prefix()
            .and_then(|prefix| prefix.as_str())
            .unwrap_or("")
            .to_owned();
        neighbor.leaf_decor_mut().set_prefix(own + comments.as_str());
    }
}

/// Bodies and steps: each new one takes over the text of the old one that it is most like.
fn merge_repeated(
    table: &mut dyn TableLike,
    key: &str,
    old: &[&Keys],
    new: &[&Keys],
    inline: bool,
) -> Option<()> {
    if old == new {
        return Some(());
    }
    let origins = match_entries(old, new);
    let empty = if inline {
        Item::Value(Array::new().into())
    } else {
        Item::ArrayOfTables(ArrayOfTables::new())
    };
    match table.entry(key).or_insert(empty) {
        Item::ArrayOfTables(written) => {
            let mut rebuilt = ArrayOfTables::new();
            for (keys, from) in new.iter().zip(origins) {
                let mut entry =
                    from.map_or(Some(toml_edit::Table::new()), |from| written.get(from).cloned())?;
                merge_table(&mut entry, from.map_or(&[], |from| old[from]), keys, false)?;
                rebuilt.push(entry);
            }
            *written = rebuilt;
        }
        Item::Value(Value::Array(written)) => {
            let before: Vec<Value> = written.iter().cloned().collect();
            written.clear();
            for (keys, from) in new.iter().zip(origins) {
                let mut entry =
                    from.map_or(Some(InlineTable::new().into()), |from| before.get(from).cloned())?;
                merge_table(
                    entry.as_inline_table_mut()?,
                    from.map_or(&[], |from| old[from]),
                    keys,
                    true,
                )?;
                written.push_formatted(entry);
            }
        }
        _ => return None,
    }
    Some(())
}

fn match_entries(old: &[&Keys], new: &[&Keys]) -> Vec<Option<usize>> {
    let mut origins = vec![None; new.len()];
    let mut unclaimed: Vec<usize> = (0..old.len()).rev().collect();
    let same = |a: &Keys, b: &Keys, key: &str| {
        node::get(a, key).is_some_and(|x| Some(x) == node::get(b, key))
    };
    for strictness in 0..4 {
        for (keys, origin) in new.iter().zip(&mut origins).filter(|(_, origin)| origin.is_none()) {
            let is_like = |&from: &usize| match strictness {
                0 => same(old[from], keys, "name") || old[from] == *keys,
                1 => same(old[from], keys, "caption") || same(old[from], keys, "title"),
                2 => old[from].get(1..) == keys.get(1..),
                _ => old.len() == new.len(),
            };
            *origin = unclaimed.iter().rposition(is_like).map(|place| unclaimed.remove(place));
        }
    }
    origins
}

/// Sections print in the order of their numbers, and the order of bodies matters.
fn number_sections(table: &mut toml_edit::Table, tree: &Keys, next: &mut isize) {
    let mut seen = std::collections::HashMap::new();
    for (key, node) in tree {
        let nth: &mut usize = seen.entry(key).and_modify(|nth| *nth += 1).or_default();
        let section = match table.get_mut(key) {
            Some(Item::ArrayOfTables(tables)) => tables.get_mut(*nth),
            other => other.and_then(Item::as_table_mut),
        };
        if let Some(section) = section {
            section.set_position(Some(std::mem::replace(next, *next + 1)));
            number_sections(section, keys_of(node), next);
        }
    }
}

fn value_of(data: &Data) -> Value {
    match data {
        Data::Bool(flag) => (*flag).into(),
        Data::Other => false.into(),
        Data::Number(x)
            if x.abs() < limits::COORDINATE && x.to_bits() == (*x as i64 as f64).to_bits() =>
        {
            (*x as i64).into()
        }
        // Rust's shortest form reads back as the same f64, and `{:?}` uses an exponent where it
        // helps.
        Data::Number(x) => format!("{x:?}").parse().unwrap_or((*x).into()),
        Data::Text(text) => text.into(),
        Data::List(items) => items.iter().map(|item| value_of(&item.data)).collect(),
        Data::Table(table) => table.iter().map(|(key, node)| (key, value_of(&node.data))).collect(),
    }
}
