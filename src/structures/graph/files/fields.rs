//! One line of an edge list, taken apart.

/// The characters that stand outside quotes and brackets, with their places.
fn outside(line: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut is_quoted) = (0usize, false);
    line.char_indices().filter(move |&(_, c)| {
        let was_outside = depth == 0 && !is_quoted;
        match c {
            '"' => is_quoted = !is_quoted,
            '(' | '[' | '{' if !is_quoted => depth += 1,
            ')' | ']' | '}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        was_outside
    })
}

/// The line up to a `#` that follows a blank.
pub(super) fn without_comment(line: &str) -> &str {
    let is_comment = |&(at, c): &(usize, char)| c == '#' && line[..at].ends_with([' ', '\t']);
    outside(line).find(is_comment).map_or(line, |(at, _)| line[..at].trim_end())
}

/// What a file has between its fields, by its first line. A blank stands for any run of blanks.
pub(super) fn separator(line: &str) -> char {
    let has = |&separator: &char| outside(line).any(|(_, c)| c == separator);
    let is_spaced_name = |name: &str| name.contains(' ') && name.starts_with(char::is_alphabetic);
    let needs_tabs = has(&'\t') && line.split('\t').take(2).any(is_spaced_name);
    [';', ',', '|'].into_iter().find(has).unwrap_or(if needs_tabs { '\t' } else { ' ' })
}

/// The fields, trimmed and unquoted. Empty ones at the end are dropped.
pub(super) fn split(line: &str, separator: char) -> Vec<&str> {
    let separates = |c: char| c == separator || (separator == ' ' && c.is_whitespace());
    let (mut fields, mut start) = (Vec::new(), 0);
    for (at, c) in outside(line).filter(|&(_, c)| separates(c)).chain([(line.len(), ' ')]) {
        let field = line[start..at].trim();
        if separator != ' ' || !field.is_empty() {
            let unquoted = field.strip_prefix('"').and_then(|field| field.strip_suffix('"'));
            fields.push(unquoted.unwrap_or(field).trim());
        }
        start = at + c.len_utf8();
    }
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

/// The value under `'weight'` in a Python dict, less any wrapper such as `np.float64(...)`.
pub(super) fn weight_in(dict: &str) -> Option<&str> {
    let (_, rest) = dict.split_once("'weight':").or_else(|| dict.split_once("\"weight\":"))?;
    let value = rest.split([',', '}']).next()?.trim();
    let wrapped = value.strip_prefix("np.").and_then(|call| call.split_once('('));
    Some(wrapped.map_or(value, |(_, inside)| inside.trim_end_matches(')')))
}
