//! Which bodies may meet in a step.

use sixfold_core::{Hull, Vec3};

use crate::Body;

/// A body that lies inside another, and is crowded by this many, waits until there is room. Only a level
/// or an effect can put so many in one place, and the solver would have to part each from every other.
const THRONG: usize = 24;

/// Groups of bodies that touch, or could within a step, directly or through others.
#[derive(Default)]
pub(crate) struct Islands {
    by_x: Vec<Sphere>,
    /// Those that the sweep has passed, but for those that wait.
    passed: Vec<Sphere>,
    neighbours: Vec<usize>,
    /// For each body, another of its island with a lower index, or itself if it is the first.
    links: Vec<usize>,
    has_neighbour: Vec<bool>,
    /// The index of each body that has a neighbour, after that of the first of its island.
    members: Vec<(usize, usize)>,
    waiting: Vec<usize>,
}

/// What the sweep needs of a body.
#[derive(Clone, Copy)]
struct Sphere {
    index: usize,
    centre: Vec3,
    /// The radii of a ball within it, of one around it, and of its reach.
    inner: f32,
    outer: f32,
    reach: f32,
    /// Two sleeping balls are no neighbours, but sleeping boxes are, because a stack is held up by all
    /// that is under it.
    is_a_sleeping_ball: bool,
}

impl Sphere {
    fn of((index, body): (usize, &Body)) -> Self {
        let ball = &body.ball;
        let inner =
            if ball.shape == Hull::Ball { ball.radius } else { ball.size.min_element() / 2.0 };
        let is_a_sleeping_ball = body.asleep() && !ball.is_fine();
        let (centre, outer, reach) = (body.pose.position, ball.radius, body.reach());
        Self { index, centre, inner, outer, reach, is_a_sleeping_ball }
    }
}

impl Islands {
    /// Finds them by a sweep from west to east.
    pub(crate) fn find(&mut self, bodies: &[Body]) {
        let Self { by_x, passed, neighbours, links, has_neighbour, members, waiting } = self;
        by_x.clear();
        by_x.extend(bodies.iter().enumerate().map(Sphere::of));
        by_x.sort_unstable_by(|a, b| a.centre.x.total_cmp(&b.centre.x).then(a.index.cmp(&b.index)));
        let widest = 2.0 * by_x.iter().map(|it| it.reach).fold(0.0, f32::max);
        links.clear();
        links.extend(0..bodies.len());
        has_neighbour.clear();
        has_neighbour.resize(bodies.len(), false);
        passed.clear();
        waiting.clear();
        for body in by_x.iter() {
            let (mut crowd, mut is_inside) = (0, false);
            neighbours.clear();
            for other in passed.iter().rev().take_while(|it| body.centre.x - it.centre.x < widest) {
                let gap = body.centre.distance(other.centre);
                if gap < body.reach + other.reach
                    && !(body.is_a_sleeping_ball && other.is_a_sleeping_ball)
                {
                    neighbours.push(other.index);
                    crowd += usize::from(gap < body.outer + other.outer);
                    is_inside |= gap < (body.inner + other.inner) / 2.0;
                }
            }
            if is_inside && crowd >= THRONG {
                waiting.push(body.index);
                continue;
            }
            passed.push(*body);
            for &other in neighbours.iter() {
                (has_neighbour[body.index], has_neighbour[other]) = (true, true);
                let [a, b] = [body.index, other].map(|it| first_of(links, it));
                links[a.max(b)] = a.min(b);
            }
        }
        members.clear();
        members.extend(
            (0..bodies.len()).filter(|it| has_neighbour[*it]).map(|it| (first_of(links, it), it)),
        );
        members.sort_unstable();
    }

    /// The indices of the bodies of each island of two or more, in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        self.members.chunk_by(|a, b| a.0 == b.0).map(|island| island.iter().map(|it| it.1))
    }

    /// The indices of those that wait in a [throng](THRONG).
    pub(crate) fn waiting(&self) -> &[usize] {
        &self.waiting
    }
}

fn first_of(links: &mut [usize], mut index: usize) -> usize {
    while links[index] != index {
        links[index] = links[links[index]];
        index = links[index];
    }
    index
}
