//! Puts a member into a list or a table, or takes one out, and touches no other line but for a comma.

use serde_json::Value;

use super::layout::{Room, Style};
use super::piece::{Group, Member, Piece, Text};
use super::trivia::{self, LINE_ENDS, SPACES};

/// What is put somewhere.
pub(super) enum Incoming<'a, 'v> {
    /// This is laid out to suit the place.
    New(&'v Value),
    /// This keeps its text, and the comment that ended its line if it had one.
    Written(Piece<'a>, Option<Text<'a>>),
}

impl<'a> Piece<'a> {
    /// Makes it mean a value. Whatever in it means the same as before keeps its text.
    pub(super) fn assign(&mut self, value: &Value, room: Room<'_>, style: &Style) {
        match (&mut *self, value) {
            (Self::Group(group), Value::Array(items)) if !group.is_table => {
                group.assign_items(items, room, style);
            }
            (Self::Group(group), Value::Object(entries)) if group.is_table => {
                for index in (0..group.members.len()).rev() {
                    match entries.get(group.members[index].name()) {
                        Some(value) => group.assign_at(index, value, room, style),
                        None => drop(group.remove(index)),
                    }
                }
                for (key, value) in entries {
                    if group.position(key).is_none() {
                        group.insert(
                            group.members.len(),
                            Some(key),
                            Incoming::New(value),
                            room,
                            style,
                        );
                    }
                }
            }
            (same, _) if same.means(value) => {}
            (other, _) => *other = style.piece(value, room),
        }
    }
}

impl<'a> Group<'a> {
    /// The indent and the room of a member, in a group that has this room.
    pub(super) fn room_of(&self, index: usize, outer: Room<'_>) -> (String, bool) {
        let own = self.indent_of(index);
        (own.unwrap_or(outer.indent).to_owned(), own.is_some())
    }

    fn assign_at(&mut self, index: usize, value: &Value, outer: Room<'_>, style: &Style) {
        let (indent, may_spread) = self.room_of(index, outer);
        let room = Room { indent: &indent, may_spread, like_spread: false };
        self.members[index].value.assign(value, room, style);
    }

    /// The items that both lists end with are left alone, so that one can be put in or taken out
    /// anywhere.
    fn assign_items(&mut self, items: &[Value], room: Room<'_>, style: &Style) {
        let from_the_end = self.members.iter().rev().zip(items.iter().rev());
        let kept = from_the_end.take_while(|(member, item)| member.value.means(item)).count();
        let (old, new) = (self.members.len() - kept, items.len() - kept);
        (new..old).rev().for_each(|index| drop(self.remove(index)));
        for (index, item) in items[..new].iter().enumerate() {
            match index < old {
                true => self.assign_at(index, item, room, style),
                false => self.insert(index, None, Incoming::New(item), room, style),
            }
        }
    }

    pub(super) fn insert(
        &mut self,
        index: usize,
        key: Option<&str>,
        incoming: Incoming<'a, '_>,
        room: Room<'_>,
        style: &Style,
    ) {
        let (count, is_last) = (self.members.len(), index == self.members.len());
        let gets_a_table = matches!(incoming, Incoming::New(Value::Object(_)));
        let is_empty = count == 0 && self.opening.is_empty() && self.closing.is_empty();
        if is_empty && gets_a_table && room.may_spread && style.step.is_some() {
            (self.opening, self.closing) = (style.line_end().into(), room.indent.to_owned().into());
        }
        // The last of a column of members may share its line with the bracket.
        let hands_on_the_bracket = is_last
            && count > 1
            && !self.begins_line(count)
            && (count - 2..count).all(|it| self.begins_line(it));
        if hands_on_the_bracket {
            *self.line_before(count) = style.line_end().into();
        }
        let indent = self.begins_line(index).then(|| {
            let near = (0..=index).rev().find_map(|it| self.indent_of(it)).map(str::to_owned);
            near.unwrap_or_else(|| {
                format!("{}{}", room.indent, style.step.as_deref().unwrap_or("  "))
            })
        });

        let neighbour = self.members.get(index.saturating_sub(1)).filter(|_| !self.is_table);
        let like_spread =
            neighbour.and_then(|it| it.value.group()).is_some_and(|it| it.begins_line(0));
        let may_spread = indent.is_some() || like_spread;
        let room =
            Room { indent: indent.as_deref().unwrap_or(room.indent), may_spread, like_spread };
        let (value, remark) = match incoming {
            Incoming::New(value) => (style.piece(value, room), None),
            Incoming::Written(piece, remark) => (piece, remark),
        };
        let mut member = Member::new(key.map(|key| style.key(key)), value);
        match indent {
            Some(indent) if hands_on_the_bracket => member.before = indent.into(),
            Some(indent) => {
                member.before = indent.into();
                member.after = trivia::line_end(self.line_before(index)).into();
            }
            None => member.before = self.space_for(index, style),
        }
        member.after = remark.unwrap_or(member.after);
        member.has_comma = match self.members.last_mut().filter(|_| is_last) {
            Some(last) => std::mem::replace(&mut last.has_comma, true),
            None => !is_last,
        };
        self.members.insert(index, member);
    }

    /// What goes before a new member within a line.
    fn space_for(&mut self, index: usize, style: &Style) -> Text<'a> {
        match self.members.first_mut() {
            _ if index > 0 => style.spacing.into(),
            Some(first) => {
                let rest = first.before.trim_start_matches(SPACES);
                let padding = first.before[..first.before.len() - rest.len()].to_owned();
                first.before = format!("{}{rest}", style.spacing).into();
                padding.into()
            }
            None if self.is_table => {
                self.closing = format!("{}{}", style.padding, self.closing.trim_start()).into();
                style.padding.into()
            }
            None => "".into(),
        }
    }

    /// Takes the comment that ends a member's line, if it has that line to itself.
    pub(super) fn take_remark(&mut self, index: usize) -> Option<Text<'a>> {
        let is_remark = self.begins_line(index) && !trivia::is_blank(&self.members[index].after);
        let after = &mut self.members[index].after;
        is_remark.then(|| std::mem::replace(after, trivia::line_end(after).into()))
    }

    /// The comments round the member stay where they are.
    pub(super) fn remove(&mut self, index: usize) -> Piece<'a> {
        let begins_line = self.begins_line(index);
        let Member { before, value, before_comma, has_comma, after, .. } =
            self.members.remove(index);
        let (is_last, ends_line) = (index == self.members.len(), after.ends_with(LINE_ENDS));
        if let Some(last) = self.members.last_mut().filter(|_| is_last) {
            last.has_comma = has_comma;
        }
        let (own_line, right) = (trivia::last_line(&before), format!("{before_comma}{after}"));
        let closed_up = format!("{}{right}", before.trim_end_matches(SPACES));
        let left = match (begins_line, ends_line) {
            (true, true) if trivia::is_blank(own_line) && trivia::is_blank(&right) => {
                before[..before.len() - own_line.len()].to_owned()
            }
            (false, true) => {
                *self.line_before(index) = closed_up.into();
                return value;
            }
            (true, true) => format!("{before}{}", right.trim_start_matches(SPACES)),
            (true, false)
                if is_last
                    && trivia::is_blank(&format!("{}{closed_up}", self.line_before(index))) =>
            {
                *self.line_before(index) = "".into();
                String::new()
            }
            // The next member takes its place at the start of the line or the group.
            _ if !is_last && (begins_line || index == 0) => {
                let next = &mut self.members[index].before;
                *next = format!("{before}{right}{}", next.trim_start_matches(SPACES)).into();
                return value;
            }
            _ => closed_up,
        };
        let next = self.members.get_mut(index).map_or(&mut self.closing, |next| &mut next.before);
        if !left.is_empty() {
            *next = format!("{left}{next}").into();
        }
        if self.members.is_empty() && self.opening.is_empty() && trivia::is_blank(&self.closing) {
            self.closing = "".into();
        }
        value
    }
}
