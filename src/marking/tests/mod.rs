//! Tests that need several parts of `marking` together.

mod causes;
mod computations;
mod hunt;
mod mutation;
mod planted;
mod robot;
mod shapes;
mod textbook;
mod trials;
