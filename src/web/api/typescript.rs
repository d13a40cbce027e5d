//! Generates the page's types from the actions, so that `tsc` catches a wrong action or field.

use std::any::TypeId;
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::PathBuf;

use serde::Serialize;
pub use ts_rs::TS as Typed;
use ts_rs::{Config, TypeVisitor};

use super::table::CommonAnswer;
use crate::engine::analysis::Mark;
use crate::games::Variant;
use crate::record::replace_file;

const HEADER: &str = "\
// The requests and their answers. A piece is its FEN letter, and `?` is a hidden tile.
// Generated from the Rust types by `cargo test --lib typescript`: do not edit.
";

#[derive(Default)]
pub struct Declarations {
    visited: HashSet<TypeId>,
    /// Each type's name, and its declaration with its comment.
    types: BTreeSet<(String, String)>,
    actions: Vec<String>,
}

fn config() -> Config {
    Config::new().with_large_int("number")
}

impl Declarations {
    pub fn add_action<R: Typed + 'static, T: Typed + 'static>(
        &mut self,
        name: &str,
        field: Option<&str>,
    ) {
        self.visit::<R>();
        self.visit::<T>();
        let request = R::name(&config());
        let result = field.map(|it| format!(" {it}: {} ", T::name(&config()))).unwrap_or_default();
        self.actions
            .push(format!("  \"{name}\": {{ request: {request}, result: {{{result}}} }},\n"));
    }

    fn into_text(mut self) -> String {
        self.visit::<CommonAnswer>();
        let types: Vec<_> = self.types.into_iter().map(|(_, text)| text).collect();
        let (actions, types) = (self.actions.concat(), types.join("\n\n"));
        let text = format!("{HEADER}\nexport type Actions = {{\n{actions}}};\n\n{types}\n");
        text.replace(" \n", "\n")
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: Typed + 'static + ?Sized>(&mut self) {
        if !self.visited.insert(TypeId::of::<T>()) {
            return;
        }
        // Only our own types have a path; `Vec` and its like are built into TypeScript.
        if T::output_path().is_some() {
            let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config()));
            self.types.insert((T::ident(&config()), text));
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

fn union(values: &[impl Serialize]) -> String {
    let words: Vec<_> = values.iter().map(|it| serde_json::to_string(it).unwrap()).collect();
    words.join(" | ")
}

/// Declares an enum from outside the board by the words that it is in JSON.
macro_rules! declare_words {
    ($name:ident, $values:expr) => {
        impl Typed for $name {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &Config) -> String {
                stringify!($name).into()
            }

            fn inline(_: &Config) -> String {
                union($values)
            }

            fn decl(_: &Config) -> String {
                format!("type {} = {};", stringify!($name), union($values))
            }

            fn output_path() -> Option<PathBuf> {
                Some(PathBuf::new())
            }
        }
    };
}

declare_words!(Variant, Variant::ALL);
declare_words!(Mark, &[Mark::Inaccuracy, Mark::Mistake, Mark::Blunder]);

#[test]
fn the_pages_types_are_those_of_the_actions() {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src/web/page/types.d.ts");
    let fresh = super::all_actions().declarations.into_text();
    if !fs::read_to_string(&path).unwrap_or_default().lines().eq(fresh.lines()) {
        replace_file(&path, fresh.as_bytes()).unwrap();
        panic!("{} was stale and has been written again: commit it", path.display());
    }
}
