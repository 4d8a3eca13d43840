//! Numbers and lists as messages spell them.

use std::fmt::Display;

/// `1,048,575`. A number too long to read becomes `about 1.07e301`.
pub fn number(value: impl Display) -> String {
    let text = value.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    if digits.len() > 40 {
        let exponent = digits.len() - 1;
        return format!("about {sign}{}.{}e{exponent}", &digits[..1], &digits[1..3]);
    }
    let mut grouped = String::from(sign);
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 move`, `7 moves`.
pub fn count(value: impl Display, noun: &str) -> String {
    let value = number(value);
    let ending = if value == "1" { "" } else { "s" };
    format!("{value} {noun}{ending}")
}

/// `A, B, C`, with any separator.
pub fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

/// Someone's text, made safe to show: cut short, and with its control characters spelled out.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 70;
    let mut shown = String::new();
    for letter in text.chars().take(LONGEST) {
        if letter.is_control() {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push_str("...");
    }
    shown
}

/// Whether a spreadsheet would run this as a formula. Apostrophes in front do not count, so that a
/// writer can always add exactly one to such text, and a reader take exactly one off.
pub fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_in_threes() {
        assert_eq!(number(999), "999");
        assert_eq!(number(-1000), "-1,000");
        assert_eq!(number(u64::MAX), "18,446,744,073,709,551,615");
        assert_eq!(number("1".repeat(50)), "about 1.11e49");
    }

    #[test]
    fn only_one_is_singular() {
        assert_eq!([0, 1, 2].map(|n| count(n, "move")), ["0 moves", "1 move", "2 moves"]);
    }

    #[test]
    fn excerpts_are_short_and_harmless() {
        assert_eq!(excerpt("a\x1b[2J"), "a\\u{1b}[2J");
        assert_eq!(excerpt(&"é".repeat(70)), "é".repeat(70));
        assert_eq!(excerpt(&"é".repeat(71)), "é".repeat(70) + "...");
    }

    #[test]
    fn numbers_of_up_to_40_digits_are_given_in_full() {
        assert_eq!(number("9".repeat(40)), format!("9{}", ",999".repeat(13)));
        assert_eq!(number(format!("-123{}", "0".repeat(38))), "about -1.23e40");
    }

    #[test]
    fn a_formula_is_one_whatever_apostrophes_or_spaces_lead_it() {
        assert!(["=A1", "+1", "-1", "@x", " =A1", "''=A1"].into_iter().all(is_formula));
        assert!(!["", "A", "'A", "A=1"].into_iter().any(is_formula));
    }
}
