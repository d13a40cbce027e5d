//! Numbering the terms of an evaluation or a policy, which come in named groups.

/// Declares a constant for the first term of each group, and `TERM_COUNT`. The first group begins
/// at the number before the semicolon.
macro_rules! term_numbers {
    ($first:expr; $(#[$doc:meta])* $name:ident: $len:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: usize = $first;
        term_numbers!($name + $len; $($rest)*);
    };
    ($first:expr;) => {
        pub const TERM_COUNT: usize = $first;
    };
}
