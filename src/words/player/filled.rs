//! A sheet that was asked for, back in the boxes of its form.

use itertools::Itertools;

use crate::intent::{Answers, Form, Intent, Slot, Who};
use crate::rules::facts::AskedSheet;
use crate::rules::model::{CharacterId, FieldName, System, Trait};

/// The boxes of the form for a new character, after its name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SheetBox {
    /// Attributes and Humanity or, in Influence, Traits.
    Traits,
    Skills,
    Holdings,
}

impl SheetBox {
    /// A system's boxes, in order.
    pub(super) fn of(system: System) -> &'static [Self] {
        match system {
            System::Allies => &[Self::Traits, Self::Skills, Self::Holdings],
            System::Influence => &[Self::Traits, Self::Holdings],
        }
    }

    /// The box that a field is written in.
    pub(super) fn holding(field: &FieldName) -> Self {
        match field {
            FieldName::Held { .. } => Self::Holdings,
            FieldName::Trait(
                Trait::Manipulation
                | Trait::Presence
                | Trait::Resolve
                | Trait::Humanity
                | Trait::Fame
                | Trait::Physical
                | Trait::Social
                | Trait::Mental,
            ) => Self::Traits,
            _ => Self::Skills,
        }
    }
}

/// `Resolve 2, Allies (Media) 1`, as a form reads it back.
pub(super) fn typed<'a>(values: impl IntoIterator<Item = &'a (FieldName, u32)>) -> String {
    values
        .into_iter()
        .map(|(field, value)| format!("{} {value}", field.plain()))
        .join(", ")
}

/// The form for a new character, filled in.
pub(super) fn creation(name: &str, sheet: &AskedSheet) -> Intent {
    Form::Create.holding(boxes(name, sheet))
}

/// A sheet, in the boxes that its fields are written in.
pub fn boxes(name: &str, sheet: &AskedSheet) -> Answers {
    let mut boxes = vec![(Slot::Name, name.to_owned())];
    for &part in SheetBox::of(sheet.system) {
        let own = sheet
            .values
            .iter()
            .filter(|(field, _)| SheetBox::holding(field) == part);
        let slot = match part {
            SheetBox::Traits => Slot::Traits,
            SheetBox::Skills => Slot::Skills,
            SheetBox::Holdings => Slot::Holdings,
        };
        boxes.push((slot, typed(own)));
    }
    Answers::from_iter(boxes)
}

/// The form for a change of sheet, filled in.
pub(super) fn change(character: CharacterId, sheet: &AskedSheet) -> Intent {
    let why = sheet.why.clone().unwrap_or_default();
    let boxes = [(Slot::Text, typed(&sheet.values)), (Slot::Why, why)];
    Form::Change(Who::Id(character)).holding(Answers::from_iter(boxes))
}
