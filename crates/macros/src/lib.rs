//! `tr!` and `plural!`, which read like `format!`. Use them through `tailchaser-common`, whose `language` module they
//! call.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{
    Error, Expr, Ident, LitStr, Result, Token,
    parse::{ParseStream, Parser},
};

/// A message in the current language.
///
/// - `tr!("Save")` is a `&'static str`.
/// - `tr!("Saved {name} in {folder}", folder = path.display())` is a `String`. Each argument has a name, so that a
///   translation can move it.
/// - `tr!("tab" => "Play")` gives a context, where one English text has two meanings.
/// - `tr!(label)` translates a text that was marked with `msgid!`.
#[proc_macro]
pub fn tr(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let expand = |input: ParseStream<'_>| {
        let language = quote!(::tailchaser_common::language);
        let context = input.peek2(Token![=>]).then(|| input.parse::<LitStr>()).transpose()?;
        input.parse::<Option<Token![=>]>>()?;
        if !input.peek(LitStr) {
            let marked: Expr = input.parse()?;
            return Ok(quote!(#language::translate(#marked)));
        }
        let message: LitStr = input.parse()?;
        let facts = facts(&message, &named_arguments(input)?, &[])?;
        // Each call is kept short, because the site downloads two thousand of them.
        Ok(match (context, facts.is_empty()) {
            (None, true) => quote!(#language::translate(#message)),
            (None, false) => quote!(#language::format(#message, &[#(#facts),*])),
            (Some(context), true) => quote!(#language::translate_in(#context, #message)),
            (Some(context), false) => quote!(#language::format_in(#context, #message, &[#(#facts),*])),
        })
    };
    expand.parse(input).unwrap_or_else(Error::into_compile_error).into()
}

/// A message whose form depends on a count, as a `String`: `plural!(count, "{n} row", "{n} rows")`.
///
/// `{n}` is the count with its thousands grouped. Other arguments are as in [`tr!`].
#[proc_macro]
pub fn plural(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let expand = |input: ParseStream<'_>| {
        let (count, _): (Expr, Token![,]) = (input.parse()?, input.parse()?);
        let (one, _, many): (LitStr, Token![,], LitStr) = (input.parse()?, input.parse()?, input.parse()?);
        let facts = facts(&many, &named_arguments(input)?, &["n"])?;
        let count = quote!(::tailchaser_common::count::whole(#count));
        Ok(quote!(::tailchaser_common::language::format_plural(#count, #one, #many, &[#(#facts),*])))
    };
    expand.parse(input).unwrap_or_else(Error::into_compile_error).into()
}

fn named_arguments(input: ParseStream<'_>) -> Result<Vec<(Ident, TokenStream)>> {
    let mut arguments = Vec::new();
    while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
        let (name, _, value): (Ident, Token![=], Expr) = (input.parse()?, input.parse()?, input.parse()?);
        arguments.push((name, quote!(#value)));
    }
    Ok(arguments)
}

/// The value of each placeholder that is not `built_in`, in the order of first use. One with no argument is a variable.
fn facts(message: &LitStr, arguments: &[(Ident, TokenStream)], built_in: &[&str]) -> Result<Vec<TokenStream>> {
    let text = message.value();
    let mut placeholders = Vec::from_iter(text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)));
    let mut seen = HashSet::<&str>::from_iter(built_in.iter().copied());
    placeholders.retain(|placeholder| seen.insert(placeholder));
    let name_of = |placeholder: &str| placeholder.split(':').next().unwrap_or_default().to_owned();
    if let Some((unused, _)) = arguments.iter().find(|(name, _)| placeholders.iter().all(|one| *name != name_of(one))) {
        return Err(Error::new(unused.span(), "the message does not use this argument"));
    }
    let fact = |placeholder: &&str| {
        let mut name: Ident = syn::parse_str(&name_of(placeholder)).map_err(|_| {
            Error::new(message.span(), "each placeholder needs a name, so that a translation can move it")
        })?;
        name.set_span(message.span());
        let value =
            arguments.iter().find(|(given, _)| *given == name).map_or(quote!(#name), |(_, value)| value.clone());
        Ok(match placeholder.split_once(':').map(|(_, style)| format!("{{:{style}}}")) {
            Some(style) => quote!(&::std::format!(#style, #value)),
            None => quote!(&(#value)),
        })
    };
    placeholders.iter().map(fact).collect()
}
