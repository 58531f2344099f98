//! The shape of the source: imports run one way, and the fan-out knows nothing of travel.

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};
use syn::{Item, UseTree, visit::Visit};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

const TRAVEL_WORDS: [&str; 13] = [
    "flight", "flying", "fare", "hotel", "trip", "travel", "calendar", "band", "landing", "ticket", "booking",
    "airport", "night",
];
/// After one of these, "stay" is a noun.
const DETERMINERS: [&str; 12] = ["a", "the", "each", "every", "any", "per", "of", "for", "its", "their", "whose", "no"];

#[test]
fn no_two_files_import_each_other() {
    let mut pairs = Vec::new();
    for root in ["shared/src/lib.rs", "cli/main.rs"] {
        let imports = Crate::read(root).imports();
        for (one, other) in &imports {
            if one < other && imports.contains(&(other.clone(), one.clone())) {
                pairs.push(format!("{} and {}", one.display(), other.display()));
            }
        }
    }
    assert!(pairs.is_empty(), "These files import each other:\n{}", pairs.join("\n"));
}

#[test]
fn the_fanout_has_no_travel_words() {
    let files: BTreeSet<_> = Crate::read("shared/src/lib.rs").modules.into_values().map(|module| module.file).collect();
    let files = files.iter().filter(|file| file.starts_with("shared/src/fanout")).collect_vec();
    assert!(!files.is_empty());
    let mut found = Vec::new();
    for file in files {
        for (index, line) in source(file).lines().enumerate() {
            if has_travel_word(line) {
                found.push(format!("{}:{}: {}", file.display(), index + 1, line.trim()));
            }
        }
    }
    assert!(found.is_empty(), "These lines speak of travel:\n{}", found.join("\n"));
}

#[test]
fn travel_words_are_found_within_names_and_nowhere_else() {
    for line in
        ["in_flight", "UntilALanding", "MOST_NIGHTS", "// Fares.", "// For a stay.", "struct Stay;", "stays: u8"]
    {
        assert!(has_travel_word(line), "{line}");
    }
    for line in ["abandon", "strip_prefix", "fn stays_in_quota()", "// A quarter stay free."] {
        assert!(!has_travel_word(line), "{line}");
    }
}

fn has_travel_word(line: &str) -> bool {
    let is_stay = |word: &str| word == "stay" || word == "stays";
    let all = words(line);
    if all.iter().any(|word| TRAVEL_WORDS.contains(&word.trim_suffix('s'))) {
        return true;
    }
    if all.iter().tuple_windows().any(|(before, word)| DETERMINERS.contains(&before.as_str()) && is_stay(word)) {
        return true;
    }
    // In code it is a verb only before a preposition, as in `stays_in_quota`.
    let code = line.split("//").next().unwrap();
    code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|name| {
        let words = words(name);
        let Some(at) = words.iter().position(|word| is_stay(word)) else { return false };
        !words.get(at + 1).is_some_and(|next| ["in", "within", "under", "below"].contains(&next.as_str()))
    })
}

/// In lower case, with snake_case and CamelCase names taken apart.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter, after) in format!(" {text} ").chars().tuple_windows() {
        if letter.is_uppercase() && (before.is_lowercase() || after.is_lowercase()) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(String::from).collect()
}

fn source(file: &Path) -> String {
    fs::read_to_string(Path::new(ROOT).join(file)).unwrap_or_else(|_| panic!("{}", file.display()))
}

/// `a::b::C` as its three names.
type Segments = Vec<String>;

struct Crate {
    /// By their path from the crate's root.
    modules: BTreeMap<Segments, Module>,
}

#[derive(Default)]
struct Module {
    file: PathBuf,
    defined: BTreeSet<String>,
    /// The names that `use` brings in, and the path of each.
    used: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    /// Every path that it mentions. A re-export counts.
    paths: BTreeSet<Segments>,
}

enum Target {
    Module(Segments),
    ItemIn(PathBuf),
}

impl Crate {
    fn read(root: &str) -> Self {
        let mut this = Self { modules: BTreeMap::new() };
        let root = Path::new(root);
        this.add(Vec::new(), root, root.parent().unwrap(), &syn::parse_file(&source(root)).unwrap().items);
        this
    }

    /// `folder` is where the files of the module's children are.
    fn add(&mut self, path: Segments, file: &Path, folder: &Path, items: &[Item]) {
        let mut module = Module { file: file.into(), ..Module::default() };
        for item in items {
            let Item::Mod(child) = item else {
                module.defined.extend(name_of(item));
                module.visit_item(item);
                continue;
            };
            let name = child.ident.to_string();
            let child_folder = folder.join(&name);
            let child_path = joined(&path, &name);
            if let Some((_, items)) = &child.content {
                self.add(child_path, file, &child_folder, items);
                continue;
            }
            let mut child_file = child_folder.with_extension("rs");
            if !Path::new(ROOT).join(&child_file).exists() {
                child_file = child_folder.join("mod.rs");
            }
            self.add(child_path, &child_file, &child_folder, &syn::parse_file(&source(&child_file)).unwrap().items);
        }
        self.modules.insert(path, module);
    }

    /// Each file, with each file that defines something it names.
    fn imports(&self) -> BTreeSet<(PathBuf, PathBuf)> {
        let mut imports = BTreeSet::new();
        for (at, module) in &self.modules {
            for path in &module.paths {
                if let Some(Target::ItemIn(file)) = self.resolve(at, path, &[]) {
                    imports.insert((module.file.clone(), file));
                }
            }
        }
        imports
    }

    /// `None` for what is not this crate's. `trail` holds the look-ups under way, since globs can form a loop.
    fn resolve(&self, from: &[String], path: &[String], trail: &[Segments]) -> Option<Target> {
        let mut at = from.to_vec();
        for (index, name) in path.iter().enumerate() {
            match name.as_str() {
                "crate" => at.clear(),
                "self" => {}
                "super" => drop(at.pop()),
                _ => match self.look_up(&at, name, index + 1 == path.len(), trail) {
                    Some(Target::Module(module)) => at = module,
                    Some(item) => return Some(item),
                    None if index == 0 || self.modules[&at].used.contains_key(name) => return None,
                    // The code compiles, so a macro there must define it.
                    None => return Some(Target::ItemIn(self.modules[&at].file.clone())),
                },
            }
        }
        Some(Target::Module(at))
    }

    fn look_up(&self, at: &[String], name: &str, is_last: bool, trail: &[Segments]) -> Option<Target> {
        let module = &self.modules[at];
        let full_path = joined(at, name);
        // A function may share its module's name, as in `sweep::sweep`.
        let names_item = is_last && (module.defined.contains(name) || module.used.contains_key(name));
        if self.modules.contains_key(&full_path) && !names_item {
            return Some(Target::Module(full_path));
        }
        if module.defined.contains(name) {
            return Some(Target::ItemIn(module.file.clone()));
        }
        if trail.contains(&full_path) {
            return None;
        }
        let trail = [trail, &[full_path]].concat();
        if let Some(path) = module.used.get(name) {
            return self.resolve(at, path, &trail);
        }
        module.globs.iter().find_map(|glob| match self.resolve(at, glob, &trail)? {
            Target::Module(other) => self.look_up(&other, name, is_last, &trail),
            Target::ItemIn(_) => None,
        })
    }
}

impl Module {
    fn add_use(&mut self, prefix: &[String], tree: &UseTree) {
        let (ident, alias) = match tree {
            UseTree::Path(path) => return self.add_use(&joined(prefix, &path.ident.to_string()), &path.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.add_use(prefix, tree)),
            UseTree::Glob(_) => return self.globs.push(prefix.to_vec()),
            UseTree::Name(name) => (&name.ident, &name.ident),
            UseTree::Rename(rename) => (&rename.ident, &rename.rename),
        };
        let path = joined(prefix, &ident.to_string());
        let name = if alias == "self" { prefix.last().unwrap().clone() } else { alias.to_string() };
        self.used.insert(name, path.clone());
        self.paths.insert(path);
    }

    /// A macro's arguments are not parsed, so paths are picked out of their tokens.
    fn add_paths_in(&mut self, tokens: TokenStream) {
        let mut path = Vec::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(punct) if punct.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(ident) => {
                    if colons != 2 {
                        self.paths.insert(std::mem::take(&mut path));
                    }
                    path.push(ident.to_string());
                }
                TokenTree::Group(group) => self.add_paths_in(group.stream()),
                _ => {}
            }
            colons = 0;
        }
        self.paths.insert(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_paths_in(call.tokens.clone());
    }
}

fn name_of(item: &Item) -> Option<String> {
    let ident = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(ident.to_string())
}

fn joined(path: &[String], name: &str) -> Segments {
    [path, &[name.to_owned()]].concat()
}
