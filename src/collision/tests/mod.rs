//! Tests that need several parts of `collision` together.

mod convex_distance;
mod degenerate_shapes;
mod polygons;
