//! Resolves USE, prototypes and Inlines into one graph without cycles.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::document::{Body, Definition, Document, Element, Field, Form, Place, Value};
use super::fields::strings;
use super::vocabulary::{self, NodeType, event_field};
use crate::diagnostic::{Error, Result};
use crate::import::gltf;
use crate::import::ledger::{Cost, check_depth};
use crate::import::references::{File, Files};

/// An item and one of its fields, without `set_` or `_changed`.
pub type Port = (usize, Rc<str>);

#[derive(Default)]
pub struct Graph {
    pub items: Vec<Item>,
    pub roots: Vec<usize>,
    /// Where events pass: along ROUTEs, and both ways between an instance and its body.
    pub links: Vec<[Port; 2]>,
}

pub struct Item {
    pub content: Content,
    pub name: Option<Arc<str>>,
    /// None is a [`Value::Is`], and nodes are indices of items.
    pub fields: Vec<Field>,
    pub borrowed: bool,
    pub place: Place,
}

pub enum Content {
    Skipped,
    Node(NodeType),
    /// It stands for the `first` node of its body, which is never itself an instance.
    Instance {
        first: usize,
        standard_form: Option<NodeType>,
    },
    /// An Inline of a glTF file.
    Model(Rc<File>),
}

/// A document's scene, or one instance of a prototype.
struct Frame {
    document: Rc<Document>,
    /// The item of each element so far; `None` while it is being made.
    made: HashMap<usize, Option<usize>>,
    /// The instance, and the values of its fields.
    instance: Option<(usize, Vec<Field>)>,
    borrowed: bool,
}

struct Expander<'a> {
    graph: Graph,
    files: &'a Files<'a>,
    documents: HashMap<*const File, Rc<Document>>,
    /// The roots of each file that is shown; `None` while they are being made.
    scenes: HashMap<*const File, Option<Rc<[usize]>>>,
    /// The prototypes whose bodies are being expanded.
    open: Vec<(*const Document, usize)>,
}

pub fn expand(file: &Rc<File>, files: &Files) -> Result<Graph> {
    let (graph, documents, scenes, open) = Default::default();
    let mut expander = Expander { graph, files, documents, scenes, open };
    expander.graph.roots = expander.scene(file, 0)?.to_vec();
    Ok(expander.graph)
}

impl Expander<'_> {
    fn document(&mut self, file: &Rc<File>) -> Result<Rc<Document>> {
        if let Some(known) = self.documents.get(&Rc::as_ptr(file)) {
            return Ok(known.clone());
        }
        let document = Rc::new(super::parse(file, self.files.ledger)?);
        self.documents.insert(Rc::as_ptr(file), document.clone());
        Ok(document)
    }

    fn scene(&mut self, file: &Rc<File>, depth: usize) -> Result<Rc<[usize]>> {
        let document = self.document(file)?;
        self.scenes.insert(Rc::as_ptr(file), None);
        let mut frame = Frame { document: document.clone(), made: HashMap::new(), instance: None, borrowed: depth > 0 };
        let roots: Rc<[usize]> = self.body(&document.body, &mut frame, depth)?.into();
        self.scenes.insert(Rc::as_ptr(file), Some(roots.clone()));
        Ok(roots)
    }

    fn body(&mut self, body: &Body, frame: &mut Frame, depth: usize) -> Result<Vec<usize>> {
        let roots = self.items(&body.roots, frame, depth)?;
        for route in &body.routes {
            self.files.ledger.spend(Cost::Expanded, 1, &route.place)?;
            if let [Some(from), Some(to)] = route.elements {
                let from = (self.item(from, frame, depth)?, event_field(&route.ends[0].1).into());
                let to = (self.item(to, frame, depth)?, event_field(&route.ends[1].1).into());
                self.graph.links.push([from, to]);
            }
        }
        Ok(roots)
    }

    fn items(&mut self, elements: &[usize], frame: &mut Frame, depth: usize) -> Result<Vec<usize>> {
        elements.iter().map(|&element| self.item(element, frame, depth)).collect()
    }

    fn item(&mut self, index: usize, frame: &mut Frame, depth: usize) -> Result<usize> {
        let document = frame.document.clone();
        let element = &document.elements[index];
        check_depth(depth, &element.place)?;
        self.files.ledger.spend(Cost::Expanded, 1, &element.place)?;
        let original = if let Form::Use { element: Some(original) } = element.form { original } else { index };
        match frame.made.get(&original) {
            Some(&Some(item)) => return Ok(item),
            Some(None) => {
                let name = document.elements[original].name.as_deref().unwrap_or_default();
                return Err(Error::at(&element.place, format!("USE \"{name}\" is inside its own DEF")));
            }
            None => {}
        }
        let (element, item) = (&document.elements[original], self.graph.items.len());
        let (name, place) = (element.name.clone(), element.place.clone());
        // Only what has a name can be met again.
        frame.made.extend(name.is_some().then_some((original, None)));
        self.graph.items.push(Item {
            content: Content::Skipped,
            name,
            fields: vec![],
            borrowed: frame.borrowed,
            place,
        });
        match (element.form, vocabulary::supported(&element.word)) {
            (Form::Instance { prototype }, _) => self.instance(item, element, prototype, frame, depth + 1)?,
            (_, Some(known)) => self.node(item, known, element, frame, depth + 1)?,
            _ if vocabulary::is_remark(&element.word) => {}
            _ => self.files.ledger.warn(&element.place, format_args!("{} nodes are skipped", element.word)),
        }
        frame.made.extend(element.name.is_some().then_some((original, Some(item))));
        Ok(item)
    }

    fn node(&mut self, item: usize, known: NodeType, element: &Element, frame: &mut Frame, depth: usize) -> Result<()> {
        self.graph.items[item].fields = self.fields(item, &element.fields, frame, depth)?;
        self.graph.items[item].content = Content::Node(known);
        if known.name == "Inline" { self.inline(item, depth) } else { Ok(()) }
    }

    fn fields(&mut self, item: usize, written: &[Field], frame: &mut Frame, depth: usize) -> Result<Vec<Field>> {
        let mut fields = Vec::with_capacity(written.len());
        for field in written.iter().filter(|field| &*field.name != "metadata") {
            self.files.ledger.spend(Cost::Expanded, 1, &field.place)?;
            match (&field.value, &frame.instance) {
                (Value::Text(_), _) => fields.push(field.clone()),
                (Value::Nodes(elements), _) => {
                    let value = Value::Nodes(self.items(elements, frame, depth)?.into());
                    fields.push(Field { value, ..field.clone() });
                }
                (Value::Is(outer), Some((instance, given))) => {
                    self.files.ledger.spend(Cost::Expanded, 1, &field.place)?;
                    self.files.ledger.spend(Cost::Work, given.len(), &field.place)?;
                    let found = given.iter().rfind(|given| given.name == *outer);
                    fields.extend(found.map(|found| Field { name: field.name.clone(), ..found.clone() }));
                    let inside: Port = (item, event_field(&field.name).into());
                    let outside: Port = (*instance, event_field(outer).into());
                    self.graph.links.extend([[outside.clone(), inside.clone()], [inside, outside]]);
                }
                (Value::Is(_), None) => self.files.ledger.warn(&field.place, "IS is skipped outside a prototype"),
            }
        }
        Ok(fields)
    }

    fn inline(&mut self, item: usize, depth: usize) -> Result<()> {
        let field = |name: &str| self.graph.items[item].fields.iter().rfind(|field| &*field.name == name).cloned();
        let is_false = |text: &str| text.trim().eq_ignore_ascii_case("false");
        let waits = matches!(field("load"), Some(Field { value: Value::Text(text), .. }) if is_false(&text));
        let Some(Field { value: Value::Text(urls), place, .. }) = field("url").filter(|_| !waits) else {
            return Ok(());
        };
        self.files.ledger.spend(Cost::Work, urls.len(), &place)?;
        let is_scene = |file: Rc<File>, _: &str| match gltf::is_other_json(&file.bytes) {
            true => Ok(Err("X3D in JSON is not supported".into())),
            false => Ok(Ok(file)),
        };
        let Some(file) = self.files.first(&strings(&urls), &place.source.path, &place, is_scene)? else {
            return Ok(());
        };
        if gltf::recognises(&file.bytes) {
            self.graph.items[item].content = Content::Model(file);
            return Ok(());
        }
        let roots = match self.scenes.get(&Rc::as_ptr(&file)) {
            Some(Some(roots)) => roots.clone(),
            Some(None) => return Err(Error::at(place, format!("a cycle of Inlines leads back to \"{}\"", file.path))),
            None => self.scene(&file, depth)?,
        };
        self.graph.items[item].fields.push(Field { name: "children".into(), value: Value::Nodes(roots), place });
        Ok(())
    }

    fn instance(
        &mut self,
        item: usize,
        element: &Element,
        index: usize,
        frame: &mut Frame,
        depth: usize,
    ) -> Result<()> {
        let standard_form = vocabulary::standard_form(&element.word);
        let Some((document, index)) = self.definition(frame.document.clone(), index, depth)? else {
            return standard_form.map_or(Ok(()), |known| self.node(item, known, element, frame, depth));
        };
        let (prototype, key) = (&document.prototypes[index], (Rc::as_ptr(&document), index));
        let Definition::Here(body) = &prototype.definition else { return Ok(()) };
        let given = self.fields(item, &element.fields, frame, depth)?;
        if self.open.contains(&key) {
            return Err(Error::at(
                &element.place,
                format!("a cycle of prototypes leads back to \"{}\"", prototype.name),
            ));
        }
        self.open.push(key);
        let mut inner = Frame { document: document.clone(), made: HashMap::new(), instance: None, borrowed: true };
        let mut values = self.fields(item, &prototype.interface, &mut inner, depth)?;
        values.extend(given);
        self.graph.items[item].fields.extend(values.iter().filter(|field| &*field.name == "name").cloned());
        inner.instance = Some((item, values));
        if let Some(&first) = self.body(body, &mut inner, depth)?.first() {
            let first =
                if let Content::Instance { first, .. } = self.graph.items[first].content { first } else { first };
            self.graph.items[item].content = Content::Instance { first, standard_form };
        }
        self.open.pop();
        Ok(())
    }

    /// Follows an external prototype to the one that has a body.
    fn definition(
        &mut self,
        document: Rc<Document>,
        index: usize,
        depth: usize,
    ) -> Result<Option<(Rc<Document>, usize)>> {
        let prototype = &document.prototypes[index];
        let Definition::Elsewhere(urls) = &prototype.definition else { return Ok(Some((document, index))) };
        let (files, place) = (self.files, &prototype.place);
        check_depth(depth, place)?;
        files.ledger.spend(Cost::Work, urls.len(), place)?;
        let found = files.first(&strings(urls), &place.source.path, place, |file, url| {
            if gltf::recognises(&file.bytes) {
                return Ok(Err("it is not X3D in XML or the classic encoding".into()));
            }
            let (library, wanted) = (self.document(&file)?, url.split_once('#').map(|(_, name)| name));
            files.ledger.spend(Cost::Work, library.offered.len(), place)?;
            let is_wanted = |&other: &usize| match wanted {
                _ if Rc::ptr_eq(&library, &document) && other == index => false,
                Some(wanted) => *library.prototypes[other].name == *wanted,
                None => matches!(library.prototypes[other].definition, Definition::Here(_)),
            };
            let index = library.offered.iter().copied().find(is_wanted);
            Ok(index.map(|index| (library, index)).ok_or_else(|| "it holds no such prototype".into()))
        })?;
        found.map_or(Ok(None), |(library, index)| self.definition(library, index, depth + 1))
    }
}
