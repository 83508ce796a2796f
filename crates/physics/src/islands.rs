//! Which bodies may meet in a step.

use crate::Body;

/// Groups of bodies that touch, or could within a step, directly or through others.
#[derive(Default)]
pub(crate) struct Islands {
    by_x: Vec<usize>,
    /// For each body, another of its island with a lower index, or itself if it is the first.
    links: Vec<usize>,
    /// The index of each body that has a neighbour, after that of the first of its island.
    members: Vec<(usize, usize)>,
}

impl Islands {
    /// Finds them by a sweep from west to east. Two sleeping balls are no neighbours, but sleeping
    /// boxes are, because a stack is held up by all that is under it.
    pub(crate) fn find(&mut self, bodies: &[Body]) {
        for list in [&mut self.by_x, &mut self.links] {
            list.clear();
            list.extend(0..bodies.len());
        }
        self.members.clear();
        let x = |index: &usize| bodies[*index].pose.position.x;
        self.by_x.sort_unstable_by(|a, b| x(a).total_cmp(&x(b)));
        let widest = 2.0 * bodies.iter().map(Body::reach).fold(0.0, f32::max);
        for (rank, first) in self.by_x.iter().enumerate() {
            for second in self.by_x[rank + 1..].iter().take_while(|it| x(it) - x(first) < widest) {
                let (a, b) = (&bodies[*first], &bodies[*second]);
                if (!(a.asleep() && b.asleep()) || a.ball.is_fine() || b.ball.is_fine())
                    && a.pose.position.distance(b.pose.position) < a.reach() + b.reach()
                {
                    let [a, b] = [*first, *second].map(|it| first_of(&mut self.links, it));
                    self.links[a.max(b)] = a.min(b);
                    self.members.extend([(0, *first), (0, *second)]);
                }
            }
        }
        for (island, index) in &mut self.members {
            *island = first_of(&mut self.links, *index);
        }
        self.members.sort_unstable();
        self.members.dedup();
    }

    /// The indices of the bodies of each island of two or more, in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        self.members.chunk_by(|a, b| a.0 == b.0).map(|island| island.iter().map(|it| it.1))
    }
}

fn first_of(links: &mut [usize], mut index: usize) -> usize {
    while links[index] != index {
        links[index] = links[links[index]];
        index = links[index];
    }
    index
}
