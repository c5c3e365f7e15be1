//! Writes a typed function for each `#[tauri::command]`, from the window's source.
//!
//! The window is a program, so its types cannot be imported and given to ts-rs. The few that its commands take and
//! give are read from the source too.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::{
    Attribute, Expr, ExprLit, Fields, FnArg, GenericArgument, Item, ItemFn, Lit, Meta, Pat, PathArguments, ReturnType,
    Token, Type, Variant,
};

/// Tauri fills in arguments of these types, and the page does not send them.
const INJECTED: [&str; 3] = ["AppHandle", "State", "WebviewWindow"];
const NUMBERS: [&str; 12] = ["u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "isize", "f32", "f64"];

/// The text of `commands.ts`. `engine_types` are the names that `bindings.ts` declares.
pub fn generate(source: &Path, engine_types: &BTreeSet<String>) -> String {
    let files = walkdir::WalkDir::new(source).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let items: Vec<Item> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .flat_map(|path| syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items)
        .collect();
    let mut module = Module { items: &items, engine_types, imported: BTreeSet::new(), declared: BTreeMap::new() };
    let mut functions = String::new();
    for item in &items {
        if let Item::Fn(function) = item
            && is_command(function)
        {
            functions += &module.function(function);
        }
    }
    let imports: String = module.imported.iter().map(|name| format!("  {name},\n")).collect();
    let declarations: String = module.declared.into_values().collect();
    format!(
        "// Generated from the Rust commands by `make bindings`. Do not edit.\n\n\
         import {{ Channel, invoke }} from \"./invoke\";\n\
         import type {{\n{imports}}} from \"./bindings\";\n{declarations}{functions}"
    )
}

struct Module<'a> {
    items: &'a [Item],
    engine_types: &'a BTreeSet<String>,
    imported: BTreeSet<String>,
    /// The window's own types, by name.
    declared: BTreeMap<String, String>,
}

impl Module<'_> {
    fn function(&mut self, command: &ItemFn) -> String {
        let name = command.sig.ident.to_string();
        let mut parameters = Vec::new();
        let mut sent = Vec::new();
        for input in &command.sig.inputs {
            let FnArg::Typed(argument) = input else { panic!("`{name}` takes `self`.") };
            let Pat::Ident(binding) = &*argument.pat else { panic!("An argument of `{name}` has no name.") };
            let key = camel_case(&binding.ident.to_string());
            match name_and_arguments(&argument.ty) {
                Some((kind, _)) if INJECTED.contains(&kind.as_str()) => {}
                Some((kind, inner)) if kind == "Channel" => {
                    let message = self.type_of(inner[0]);
                    parameters.push(format!("{key}: (message: {message}) => void"));
                    sent.push(format!("{key}: new Channel({key})"));
                }
                _ => {
                    parameters.push(format!("{key}: {}", self.type_of(&argument.ty)));
                    sent.push(key);
                }
            }
        }
        let output = match &command.sig.output {
            ReturnType::Default => "null".to_owned(),
            ReturnType::Type(_, output) => self.type_of(output),
        };
        let sent = if sent.is_empty() { String::new() } else { format!(", {{ {} }}", sent.join(", ")) };
        format!(
            "\n{}export const {} = ({}) =>\n  invoke<{output}>(\"{name}\"{sent});\n",
            comment(&command.attrs, ""),
            camel_case(&name),
            parameters.join(", "),
        )
    }

    fn type_of(&mut self, rust: &Type) -> String {
        if let Type::Tuple(tuple) = rust {
            let parts: Vec<String> = tuple.elems.iter().map(|part| self.type_of(part)).collect();
            return if parts.is_empty() { "null".to_owned() } else { format!("[{}]", parts.join(", ")) };
        }
        let (name, inner) = name_and_arguments(rust).expect("a command takes and gives only tuples and named types");
        match name.as_str() {
            "bool" => "boolean".to_owned(),
            "String" | "Id" => "string".to_owned(),
            number if NUMBERS.contains(&number) => "number".to_owned(),
            "Option" => format!("{} | null", self.type_of(inner[0])),
            "Vec" => format!("Array<{}>", self.type_of(inner[0])),
            // An error rejects the promise.
            "Result" => self.type_of(inner[0]),
            _ => {
                self.bring_into_scope(&name);
                name
            }
        }
    }

    fn bring_into_scope(&mut self, name: &str) {
        let own = self.items.iter().find(|item| match item {
            Item::Struct(own) => own.ident == name,
            Item::Enum(own) => own.ident == name,
            _ => false,
        });
        let is_engines = self.engine_types.contains(name);
        assert!(!(is_engines && own.is_some()), "The window and the engine both have a `{name}`. Rename one.");
        let (attributes, shape) = match own {
            Some(Item::Struct(own)) => {
                let shape = self.object(&own.fields, &Serde::of(&own.attrs), "");
                (&own.attrs, format!("interface {name} {shape}"))
            }
            Some(Item::Enum(own)) => {
                let serde = Serde::of(&own.attrs);
                let variants: String = own.variants.iter().map(|variant| self.variant(variant, &serde)).collect();
                (&own.attrs, format!("type {name} ={variants};"))
            }
            _ => {
                assert!(is_engines, "A command uses `{name}`. Add it to the types in tests/src/bindings.rs.");
                self.imported.insert(name.to_owned());
                return;
            }
        };
        self.declared.insert(name.to_owned(), format!("\n{}export {shape}\n", comment(attributes, "")));
    }

    fn variant(&mut self, variant: &Variant, serde: &Serde) -> String {
        refuse_serde_options(&variant.attrs);
        let tag = serde.renamed(&variant.ident.to_string());
        if matches!(variant.fields, Fields::Unit) {
            return format!("\n  | \"{tag}\"");
        }
        // An enum's `rename_all` reaches its variants, but not their fields.
        let fields = self.object(&variant.fields, &Serde { rename_all: None, ..*serde }, "  ");
        format!("\n  | {{ {tag}: {fields} }}")
    }

    fn object(&mut self, fields: &Fields, serde: &Serde, indent: &str) -> String {
        let inner = format!("{indent}  ");
        let mut lines = String::new();
        for field in fields {
            refuse_serde_options(&field.attrs);
            let key = serde.renamed(&field.ident.as_ref().expect("a field that the page sees has a name").to_string());
            let is_option = name_and_arguments(&field.ty).is_some_and(|(name, _)| name == "Option");
            let may_be_left_out = !serde.is_serialized && (serde.has_defaults || is_option);
            let mark = if may_be_left_out { "?" } else { "" };
            lines += &format!("{}{inner}{key}{mark}: {};\n", comment(&field.attrs, &inner), self.type_of(&field.ty));
        }
        format!("{{\n{lines}{indent}}}")
    }
}

/// What a type's attributes say of its JSON. An option that is not understood stops the generation.
#[derive(Default)]
struct Serde {
    rename_all: Option<fn(&str) -> String>,
    has_defaults: bool,
    /// The page receives it, and then with every field.
    is_serialized: bool,
}

impl Serde {
    fn of(attributes: &[Attribute]) -> Self {
        let is_serialized = listed_in(attributes, "derive").any(|derived| derived.path().is_ident("Serialize"));
        let mut serde = Self { is_serialized, ..Self::default() };
        for option in listed_in(attributes, "serde") {
            let name = option.path().require_ident().unwrap().to_string();
            match (name.as_str(), text_of(&option).as_deref()) {
                ("default", _) => serde.has_defaults = true,
                ("rename_all", Some("camelCase")) => serde.rename_all = Some(camel_case),
                ("rename_all", Some("snake_case")) => serde.rename_all = Some(snake_case),
                (_, value) => panic!("Serde's `{name}` ({value:?}) is not translated. Add it in {}.", file!()),
            }
        }
        serde
    }

    fn renamed(&self, name: &str) -> String {
        self.rename_all.map_or_else(|| name.to_owned(), |rename| rename(name))
    }
}

fn refuse_serde_options(attributes: &[Attribute]) {
    let has_any = listed_in(attributes, "serde").next().is_some();
    assert!(!has_any, "Serde's options on a field or a variant are not translated. Add them in {}.", file!());
}

fn is_command(function: &ItemFn) -> bool {
    let is_tauris = |attribute: &&Attribute| attribute.path().segments.last().unwrap().ident == "command";
    let Some(attribute) = function.attrs.iter().find(is_tauris) else { return false };
    let has_options = !matches!(attribute.meta, Meta::Path(_));
    assert!(!has_options, "The options of `{}` are not translated. Add them in {}.", function.sig.ident, file!());
    true
}

/// `Vec` and `[Turn]`, of `Vec<Turn>`.
fn name_and_arguments(rust: &Type) -> Option<(String, Vec<&Type>)> {
    let Type::Path(named) = rust else { return None };
    let last = named.path.segments.last()?;
    let mut types = Vec::new();
    if let PathArguments::AngleBracketed(arguments) = &last.arguments {
        for argument in &arguments.args {
            if let GenericArgument::Type(inner) = argument {
                types.push(inner);
            }
        }
    }
    Some((last.ident.to_string(), types))
}

/// `a` and `b`, of `#[name(a, b)]`.
fn listed_in(attributes: &[Attribute], name: &str) -> impl Iterator<Item = Meta> {
    let named = attributes.iter().filter(move |attribute| attribute.path().is_ident(name));
    named.flat_map(|attribute| attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).unwrap())
}

/// `text`, of `name = "text"`.
fn text_of(meta: &Meta) -> Option<String> {
    match &meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

fn comment(attributes: &[Attribute], indent: &str) -> String {
    let lines = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let text: String = lines.filter_map(|line| text_of(&line.meta)).collect();
    if text.is_empty() { text } else { format!("{indent}/**{text} */\n") }
}

fn camel_case(name: &str) -> String {
    let snake = snake_case(name);
    let mut words = snake.split('_').filter(|word| !word.is_empty());
    let first = words.next().unwrap().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
