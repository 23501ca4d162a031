//! Compiles the gettext catalogues in `locales`, so that a new language needs only its file.

use std::{error::Error, fs, io, path::Path};

use polib::message::MessageView;

use crate::plural_rule;

/// An array with the code of each language, and the arguments of its `Catalogue::new`.
pub fn compile() -> io::Result<String> {
    println!("cargo::rerun-if-changed=locales");
    let mut files = fs::read_dir("locales")?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|ending| ending == "po"));
    files.sort();
    let named = |file: &Path, error| io::Error::other(format!("{}: {error}", file.display()));
    let languages = files.iter().map(|file| language(file).map_err(|error| named(file, error)));
    Ok(format!(r#"[("en", "", &[]), {}]"#, languages.collect::<io::Result<String>>()?))
}

fn language(file: &Path) -> Result<String, Box<dyn Error>> {
    let catalogue =
        polib::po_file::parse_from_reader(fs::read_to_string(file)?.trim_start_matches('\u{feff}').as_bytes())?;
    let entry = |message: &dyn MessageView| {
        let translations = message
            .msgstr_plural()
            .map_or_else(|_| message.msgstr().unwrap_or_default().to_owned(), |forms| forms.join("\x1f"));
        format!("{}\x1f{}\x1f{translations}\x1e", message.msgctxt().unwrap_or_default(), message.msgid())
    };
    let finished = catalogue.messages().filter(|message| message.is_translated() && !message.is_fuzzy());
    let (code, entries) = (file.file_stem().unwrap_or_default(), String::from_iter(finished.map(entry)));
    let forms = (0..200).map(|count| plural_rule::form(&catalogue.metadata.plural_rules.expr, count));
    let forms = forms.collect::<Option<Vec<_>>>().ok_or("its Plural-Forms rule cannot be read")?;
    Ok(format!("({code:?}, {entries:?}, &{forms:?}),"))
}
