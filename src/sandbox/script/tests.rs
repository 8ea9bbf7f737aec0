//! Lines as people write them.

use super::*;

fn act_of(line: &str) -> ScriptAction {
    match parse(line) {
        Ok(Line::Act { act, .. }) => act,
        other => panic!("{other:?}"),
    }
}

fn command(name: &str, options: &[(&str, &str)], lookups: Vec<Suggested>) -> Typed {
    let options = options
        .iter()
        .map(|(name, text)| (name.to_string(), text.to_string()))
        .collect();
    Typed {
        invocation: Invocation {
            name: name.into(),
            options,
        },
        lookups,
    }
}

#[test]
fn a_command_has_a_name_and_options_that_may_be_quoted() {
    let act = act_of(
        r#"kyle>  /a  b plain:x:y>z spaced:"one: two" empty:"" escaped:"\"\\\n\*" log:#here"#,
    );
    let options = [
        ("plain", "x:y>z"),
        ("spaced", "one: two"),
        ("empty", ""),
        ("escaped", "\"\\\n\\*"),
        ("log", "#here"),
    ];
    assert_eq!(act, ScriptAction::Command(command("a b", &options, vec![])));
}

#[test]
fn a_question_mark_asks_for_a_suggestion() {
    let act = act_of(r#"kyle> /a w:? x:?Me y:?"Kill major" z:"?Kill major" not:why?"#);
    let options = [
        ("w", ""),
        ("x", "Me"),
        ("y", "Kill major"),
        ("z", "Kill major"),
        ("not", "why?"),
    ];
    let lookups = (0..4)
        .map(|option| Suggested {
            option,
            quoted: option == 3,
        })
        .collect();
    assert_eq!(act, ScriptAction::Command(command("a", &options, lookups)));
}

#[test]
fn suggestions_can_be_asked_for_before_anything_is_typed() {
    assert_eq!(
        act_of("kyle> suggest /a type:"),
        ScriptAction::Suggest(command("a", &[("type", "")], vec![]))
    );
}

#[test]
fn a_label_needs_no_quotes_and_a_form_takes_several_answers() {
    assert_eq!(
        act_of("st> press Next page"),
        ScriptAction::Press("Next page".into())
    );
    assert_eq!(
        act_of(r#"st> press "Next page""#),
        ScriptAction::Press("Next page".into())
    );
    assert_eq!(
        act_of(r#"st> fill "a b" "" c"#),
        ScriptAction::Fill(vec!["a b".into(), String::new(), "c".into()])
    );
}

#[test]
fn a_byte_order_mark_and_a_carriage_return_change_nothing() {
    assert_eq!(
        parse("\u{feff}@wait 1d12h\r"),
        Ok(Line::Directive(Directive::Wait(
            SignedDuration::from_hours(36)
        )))
    );
}

#[test]
fn directives_are_read() {
    let closed = Directive::Change(Change::Dms {
        member: "kyle".into(),
        open: false,
    });
    assert_eq!(directive("@dm kyle off"), Ok(closed));
    assert_eq!(directive("@dice none"), Ok(Directive::Dice(Vec::new())));
    assert_eq!(
        directive("@dice 8 10 1"),
        Ok(Directive::Dice(vec![8, 10, 1]))
    );
    assert_eq!(
        directive("@at 1970-01-01T01:00:00+01:00"),
        Ok(Directive::At(Timestamp::UNIX_EPOCH))
    );
    assert_eq!(
        directive("@delete #archive"),
        Ok(Directive::Change(Change::DeleteChannel("#archive".into())))
    );
}

#[test]
fn a_line_that_cannot_be_read_says_how_to_write_it() {
    for (line, advice) in [
        ("/help", "kyle> /help"),
        ("/say words:a>b", "kyle> /help"),
        ("kyle> hello", "press LABEL"),
        ("kyle> /a b:two words", "double quotes"),
        ("kyle> /a b:\"open", "never closed"),
        ("kyle> /a b:\"say \"no\"\"", "inside a value"),
        ("@dice 11", "@dice 8 10 3"),
        ("@dice", "@dice 8 10 3"),
        ("@wait 8", "@wait 8d"),
        ("@wait -1d", "@wait 8d"),
        ("@wait 99999999999999999999d", "@wait 8d"),
        ("@at noon", "@at 2027"),
        ("@dm kyle maybe", "on|off"),
        ("@sleep", "no directive @sleep"),
    ] {
        let Unsendable(reason) = parse(line).unwrap_err();
        assert!(reason.contains(advice), "{line}: {reason}");
    }
}
