//! One file as it is written, in either encoding, with its names resolved.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use crate::diagnostic::{Error, Result, suggestion};
use crate::import::ledger::{Cost, Ledger, excerpt};
use crate::import::references::File;

/// Looking a field up goes through them all. No real node or prototype comes near this.
const MAX_FIELDS: usize = 256;
/// Names are hashed again at each use.
const MAX_NAME_BYTES: usize = 256;
/// A misspelt name is compared with at most this many others.
const SUGGESTIONS: usize = 2_000;

/// Which standard a file follows, as far as they differ.
#[derive(Clone, Copy, PartialEq)]
pub enum Edition {
    Vrml97,
    X3d3,
    X3d4,
}

impl Edition {
    pub fn of_x3d(version: &str) -> Self {
        if version.trim().starts_with('3') { Self::X3d3 } else { Self::X3d4 }
    }
}

#[derive(Clone)]
pub struct Source {
    pub edition: Edition,
    pub name: String,
    pub path: String,
    /// Metres and radians in the file's own units.
    pub length: f64,
    pub angle: f64,
}

#[derive(Clone)]
pub struct Place {
    pub source: Rc<Source>,
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line)
    }
}

#[derive(Clone)]
pub struct Field {
    /// Empty for XML children that leave it to their type to say.
    pub name: Rc<str>,
    pub value: Value,
    pub place: Place,
}

#[derive(Clone)]
pub enum Value {
    /// Numbers, truths or strings, as XML writes them. They are parsed by whoever knows their type.
    Text(Rc<str>),
    Nodes(Rc<[usize]>),
    /// The field of the enclosing prototype that it is.
    Is(Rc<str>),
}

pub struct Element {
    pub form: Form,
    /// Its type, or for a USE the name that is used.
    pub word: Rc<str>,
    pub name: Option<Arc<str>>,
    pub fields: Vec<Field>,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub enum Form {
    Node,
    Instance { prototype: usize },
    Use { element: Option<usize> },
}

pub struct Route {
    /// Names and fields: from, then to.
    pub ends: [(Rc<str>, Rc<str>); 2],
    pub elements: [Option<usize>; 2],
    pub place: Place,
}

#[derive(Default)]
pub struct Body {
    pub roots: Vec<usize>,
    pub routes: Vec<Route>,
}

pub struct Prototype {
    pub name: Rc<str>,
    /// Fields with their defaults.
    pub interface: Vec<Field>,
    pub definition: Definition,
    pub place: Place,
}

pub enum Definition {
    Here(Body),
    /// At the first of these URLs that can be read.
    Elsewhere(Rc<str>),
}

#[derive(Default)]
pub struct Document {
    pub elements: Vec<Element>,
    pub prototypes: Vec<Prototype>,
    /// Those of `prototypes` that other files can ask for.
    pub offered: Vec<usize>,
    pub body: Body,
}

/// The names of a scene or of a prototype's body.
#[derive(Default)]
struct Scope {
    defined: HashMap<Arc<str>, usize>,
    prototypes: HashMap<Rc<str>, usize>,
    early_uses: Vec<usize>,
    routes: Vec<Route>,
}

/// What both parsers write into.
pub struct Writer<'a> {
    document: Document,
    source: Rc<Source>,
    ledger: &'a Ledger,
    scope: Scope,
    outer: Vec<Scope>,
    words: HashSet<Rc<str>>,
}

impl<'a> Writer<'a> {
    pub fn new(file: &File, ledger: &'a Ledger) -> Self {
        let (name, path) = (file.name.clone(), file.path.clone());
        let source = Rc::new(Source { edition: Edition::X3d4, name, path, length: 1.0, angle: 1.0 });
        let (document, scope, outer, words) = Default::default();
        Self { document, source, ledger, scope, outer, words }
    }

    pub fn set_edition(&mut self, edition: Edition) {
        Rc::make_mut(&mut self.source).edition = edition;
    }

    pub fn place(&self, line: usize) -> Place {
        Place { source: self.source.clone(), line }
    }

    pub fn skip(&self, statement: &str, line: usize) {
        self.ledger.warn(self.place(line), format_args!("{statement} statements are skipped"));
    }

    pub fn unit(&mut self, category: &str, factor: &str, line: usize) -> Result<()> {
        let Some(factor) = factor.trim().parse().ok().filter(|factor: &f64| factor.is_normal() && *factor > 0.0) else {
            let cause = format!("a unit's factor must be a number above zero, not \"{}\"", excerpt(factor));
            return Err(Error::at(self.place(line), cause));
        };
        match category {
            "length" => Rc::make_mut(&mut self.source).length = factor,
            "angle" => Rc::make_mut(&mut self.source).angle = factor,
            _ => {}
        }
        Ok(())
    }

    /// One shared copy of a name.
    pub fn word(&mut self, word: &str, line: usize) -> Result<Rc<str>> {
        if let Some(known) = self.words.get(word) {
            return Ok(known.clone());
        }
        self.check_name(word, line)?;
        let word = Rc::<str>::from(word);
        self.words.insert(word.clone());
        Ok(word)
    }

    fn check_name(&self, name: &str, line: usize) -> Result<()> {
        if name.len() > MAX_NAME_BYTES {
            let cause = format!("the name \"{}\" passes the limit of {MAX_NAME_BYTES} bytes", excerpt(name));
            return Err(Error::at(self.place(line), cause));
        }
        Ok(())
    }

    pub fn add_field(&mut self, fields: &mut Vec<Field>, name: &str, value: Value, line: usize) -> Result<()> {
        let place = self.place(line);
        self.ledger.spend(Cost::Written, 1, &place)?;
        if fields.len() == MAX_FIELDS {
            return Err(Error::at(place, format!("a node passes the limit of {MAX_FIELDS} fields")));
        }
        fields.push(Field { name: self.word(name, line)?, value, place });
        Ok(())
    }

    fn add(&mut self, form: Form, word: &str, name: Option<Arc<str>>, line: usize) -> Result<usize> {
        let (word, place) = (self.word(word, line)?, self.place(line));
        self.ledger.spend(Cost::Written, 1, &place)?;
        self.document.elements.push(Element { form, word, name, fields: Vec::new(), place });
        Ok(self.document.elements.len() - 1)
    }

    /// Starts a node, or an instance if a prototype has that name. Its own fields can already use its `name`.
    pub fn begin(&mut self, type_name: &str, name: Option<&str>, line: usize) -> Result<usize> {
        let declared = |scope: &Scope| scope.prototypes.get(type_name).copied();
        let prototype = declared(&self.scope).or_else(|| self.outer.iter().rev().find_map(declared));
        let form = prototype.map_or(Form::Node, |prototype| Form::Instance { prototype });
        let name = name.map(str::trim).filter(|name| !name.is_empty());
        self.check_name(name.unwrap_or_default(), line)?;
        let name = name.map(Arc::<str>::from);
        let element = self.add(form, type_name, name.clone(), line)?;
        self.scope.defined.extend(name.map(|name| (name, element)));
        Ok(element)
    }

    pub fn end(&mut self, element: usize, mut fields: Vec<Field>) -> usize {
        fields.shrink_to_fit();
        self.document.elements[element].fields = fields;
        element
    }

    /// A USE means the last DEF of that name before it. Failing that, it may mean one after it.
    pub fn reuse(&mut self, name: &str, line: usize) -> Result<usize> {
        let original = self.scope.defined.get(name.trim()).copied();
        let element = self.add(Form::Use { element: original }, name.trim(), None, line)?;
        self.scope.early_uses.extend(original.is_none().then_some(element));
        Ok(element)
    }

    pub fn route(&mut self, ends: [(&str, &str); 2], line: usize) -> Result<()> {
        let place = self.place(line);
        self.ledger.spend(Cost::Written, 1, &place)?;
        let elements = ends.map(|(name, _)| self.scope.defined.get(name.trim()).copied());
        let mut end = |(name, field): (&str, &str)| Ok((self.word(name.trim(), line)?, self.word(field.trim(), line)?));
        let ends = [end(ends[0])?, end(ends[1])?];
        self.scope.routes.push(Route { ends, elements, place });
        Ok(())
    }

    pub fn open_body(&mut self) {
        self.outer.push(std::mem::take(&mut self.scope));
    }

    pub fn close_body(&mut self, roots: Vec<usize>) -> Result<Body> {
        let mut scope = std::mem::replace(&mut self.scope, self.outer.pop().unwrap_or_default());
        for &early in &scope.early_uses {
            let Element { form, word, place, .. } = &mut self.document.elements[early];
            let Some(&original) = scope.defined.get(&**word) else {
                let hint = suggestion(word, scope.defined.keys().take(SUGGESTIONS).map(|name| &**name));
                return Err(Error::at(place, format!("USE \"{word}\" has no DEF before it{hint}")));
            };
            *form = Form::Use { element: Some(original) };
        }
        for route in &mut scope.routes {
            for (element, (name, _)) in route.elements.iter_mut().zip(&route.ends) {
                *element = element.or_else(|| scope.defined.get(&**name).copied());
                if element.is_none() {
                    self.ledger.warn(&route.place, format_args!("a ROUTE is skipped: no node is named \"{name}\""));
                }
            }
        }
        Ok(Body { roots, routes: scope.routes })
    }

    /// A prototype is known only after its own body, so it cannot hold itself.
    pub fn declare(&mut self, name: &str, interface: Vec<Field>, definition: Definition, line: usize) -> Result<()> {
        let (name, place, index) = (self.word(name, line)?, self.place(line), self.document.prototypes.len());
        self.ledger.spend(Cost::Written, 1, &place)?;
        self.scope.prototypes.insert(name.clone(), index);
        self.document.offered.extend(self.outer.is_empty().then_some(index));
        self.document.prototypes.push(Prototype { name, interface, definition, place });
        Ok(())
    }

    pub fn finish(mut self, roots: Vec<usize>) -> Result<Document> {
        self.document.body = self.close_body(roots)?;
        Ok(self.document)
    }
}
