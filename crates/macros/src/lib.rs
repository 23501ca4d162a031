//! `tr!` and `plural!`, which read like `format!`. Use them through `tailchaser-common`, whose `language` module they
//! call.

use proc_macro2::{Span, TokenStream};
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
        let context = if input.peek(LitStr) && input.peek2(Token![=>]) {
            let (context, _): (LitStr, Token![=>]) = (input.parse()?, input.parse()?);
            quote!(#context)
        } else {
            quote!("")
        };
        if !input.peek(LitStr) {
            let marked: Expr = input.parse()?;
            return Ok(quote!(::tailchaser_common::language::translate(#context, #marked)));
        }
        let message: LitStr = input.parse()?;
        let facts = facts(&message, &named_arguments(input)?)?;
        let text = quote!(::tailchaser_common::language::translate(#context, #message));
        Ok(if facts.is_empty() { text } else { quote!(::tailchaser_common::language::fill(#text, &[#(#facts),*])) })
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
        let (mut arguments, number) = (named_arguments(input)?, Ident::new("number", Span::mixed_site()));
        if many.value().contains("{n}") {
            arguments.push((Ident::new("n", many.span()), quote!(::tailchaser_common::words::grouped(#number))));
        }
        let facts = facts(&many, &arguments)?;
        Ok(quote!({
            let #number = ::tailchaser_common::count::whole(#count);
            let text = ::tailchaser_common::language::translate_plural(#number, #one, #many);
            ::tailchaser_common::language::fill(text, &[#(#facts),*])
        }))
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

/// A pair of a placeholder and its value, for each placeholder. One with no argument names a variable.
fn facts(message: &LitStr, arguments: &[(Ident, TokenStream)]) -> Result<Vec<TokenStream>> {
    let text = message.value();
    let mut placeholders = Vec::from_iter(text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)));
    placeholders.sort_unstable();
    placeholders.dedup();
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
            Some(style) => quote!((#placeholder, &::std::format!(#style, #value))),
            None => quote!((#placeholder, &(#value))),
        })
    };
    placeholders.iter().map(fact).collect()
}
