//! Tests that need several parts of `analysis` together.

mod failure_map;
