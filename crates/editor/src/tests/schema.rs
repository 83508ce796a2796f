//! What the editor knows of keys can't fall behind the schema unseen.

use std::collections::BTreeSet;

use crate::schema::Form;

fn has_text(form: &Form) -> bool {
    match form {
        Form::Text | Form::Map(_) => true,
        Form::List(item, _) => has_text(item),
        Form::Either(options) => options.iter().any(has_text),
        _ => false,
    }
}

fn tables(form: &Form) -> Vec<&Form> {
    if let Form::Either(options) = form { options.iter().collect() } else { vec![form] }
}

#[test]
fn each_key_with_text_is_known_to_name_a_thing_or_not_to() {
    let mut plain = BTreeSet::new();
    for (name, form) in Form::all() {
        let fields = tables(form).into_iter().flat_map(Form::fields);
        let with_text = fields.filter(|field| has_text(field.form()) && field.refers_to.is_empty());
        plain.extend(with_text.map(|field| format!("{name}.{}", field.key)));
    }
    // Add a new key here if it names nothing that can be renamed, and else to `Referent::of`.
    let expected = ".$schema .about .id .next .sounds .variables Action.name Action.needs Action.stages \
        Advertise.action Condition.stage Condition.state Critter.name Critter.needs Custom.name Custom.with \
        Effect.lose Effect.say Effect.stage GateSpec.name Glow.stages Guard.name Guard.needs Kind.name Kind.stage \
        Motion.group Object.name Object.stage Object.text Part.colour Part.file Part.group Part.stages Part.text \
        Platform.name Rail.name Zone.custom Zone.name";
    assert_eq!(plain, expected.split_whitespace().map(str::to_owned).collect());
}

#[test]
fn each_form_has_a_blank_that_fits_it_and_only_custom_data_has_no_form() {
    for (name, form) in Form::all() {
        for option in tables(form) {
            assert!(form.fits(&option.blank()), "{name}");
            for field in option.fields() {
                assert!(!matches!(field.form(), Form::Anything), "{name}.{}", field.key);
                assert!(field.form().fits(&field.blank()), "{name}.{}", field.key);
            }
        }
    }
}
