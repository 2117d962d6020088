//! A bounding-volume hierarchy: a balanced binary tree of boxes over a list of items.

use std::ops::Range;

use glam::Vec3;

use super::Bounds;

const LEAF_ITEMS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    /// Distances along the ray are multiples of this.
    pub direction: Vec3,
}

struct Volume {
    bounds: Bounds,
    /// Its stretch of `order`.
    items: Range<usize>,
    /// Its second child; the first follows it at once. A leaf has neither.
    second: Option<usize>,
}

pub struct Hierarchy {
    volumes: Vec<Volume>,
    order: Vec<usize>,
    boxes: Vec<Bounds>,
}

impl Hierarchy {
    pub fn new(boxes: Vec<Bounds>) -> Self {
        let centers: Vec<Vec3> = boxes.iter().map(Bounds::center).collect();
        let mut hierarchy = Self { volumes: Vec::new(), order: (0..boxes.len()).collect(), boxes: Vec::new() };
        hierarchy.split(0..boxes.len(), &centers);
        hierarchy.refit(boxes);
        hierarchy
    }

    /// Halves `items` across the way in which they are most spread.
    fn split(&mut self, items: Range<usize>, centers: &[Vec3]) {
        let (volume, middle) = (self.volumes.len(), items.start + items.len() / 2);
        self.volumes.push(Volume { bounds: Bounds::EMPTY, items: items.clone(), second: None });
        if items.len() > LEAF_ITEMS {
            let own = &mut self.order[items.clone()];
            let axis = Bounds::of(own.iter().map(|&item| centers[item])).size().max_position();
            own.select_nth_unstable_by(items.len() / 2, |&a, &b| centers[a][axis].total_cmp(&centers[b][axis]));
            self.split(items.start..middle, centers);
            self.volumes[volume].second = Some(self.volumes.len());
            self.split(middle..items.end, centers);
        }
    }

    /// Takes new boxes for the same items, and keeps the tree's shape.
    pub fn refit(&mut self, boxes: Vec<Bounds>) {
        self.boxes = boxes;
        for index in (0..self.volumes.len()).rev() {
            let Volume { items, second, .. } = &self.volumes[index];
            self.volumes[index].bounds = match *second {
                Some(second) => self.volumes[index + 1].bounds.union(self.volumes[second].bounds),
                None => self.order[items.clone()].iter().fold(Bounds::EMPTY, |all, &item| all.union(self.boxes[item])),
            };
        }
    }

    pub fn bounds_of(&self, item: usize) -> Bounds {
        self.boxes[item]
    }

    /// The items whose boxes pass `test`, which must pass any box round one that it passes.
    pub fn find(&self, test: impl Fn(&Bounds) -> bool) -> Vec<usize> {
        let (mut found, mut waiting) = (Vec::new(), vec![0]);
        while let Some(index) = waiting.pop() {
            let Volume { bounds, items, second } = &self.volumes[index];
            match *second {
                _ if !test(bounds) => {}
                Some(second) => waiting.extend([second, index + 1]),
                None => found.extend(self.order[items.clone()].iter().filter(|&&item| test(&self.boxes[item]))),
            }
        }
        found
    }

    /// The first item along `ray`, and how far it is. `hit` gives that distance for an item whose box the ray meets.
    pub fn nearest(&self, ray: Ray, hit: impl Fn(usize) -> Option<f32>) -> Option<(usize, f32)> {
        let (mut best, mut limit) = (None, f32::INFINITY);
        let entered = |index: usize| (index, ray.entry(&self.volumes[index].bounds));
        let mut waiting = vec![entered(0)];
        while let Some((index, entry)) = waiting.pop() {
            let Volume { items, second, .. } = &self.volumes[index];
            match *second {
                _ if entry >= limit => {}
                Some(second) => {
                    let (a, b) = (entered(index + 1), entered(second));
                    waiting.extend(if a.1 < b.1 { [b, a] } else { [a, b] });
                }
                None => {
                    for &item in &self.order[items.clone()] {
                        let distance = (ray.entry(&self.boxes[item]) < limit).then(|| hit(item)).flatten();
                        if let Some(distance) = distance.filter(|&distance| distance < limit) {
                            (best, limit) = (Some((item, distance)), distance);
                        }
                    }
                }
            }
        }
        best
    }
}

impl Ray {
    /// How far along it enters `bounds`, or infinity.
    fn entry(&self, bounds: &Bounds) -> f32 {
        let (mut entry, mut exit) = (0.0, if bounds.is_real() { f32::INFINITY } else { -1.0 });
        for axis in 0..3 {
            let [low, high] = [bounds.min, bounds.max].map(|side| side[axis] - self.origin[axis]);
            let step = self.direction[axis];
            if step != 0.0 {
                (entry, exit) = ((low / step).min(high / step).max(entry), (low / step).max(high / step).min(exit));
            } else if low > 0.0 || high < 0.0 {
                return f32::INFINITY;
            }
        }
        if entry <= exit { entry } else { f32::INFINITY }
    }

    /// How far along it meets a triangle (Möller and Trumbore, 1997).
    pub fn meets(&self, [a, b, c]: [Vec3; 3], two_sided: bool) -> Option<f32> {
        let (first, second, offset) = (b - a, c - a, self.origin - a);
        let (p, q) = (self.direction.cross(second), offset.cross(first));
        let facing = first.dot(p);
        let [u, v, distance] = [offset.dot(p), self.direction.dot(q), second.dot(q)].map(|part| part / facing);
        ((two_sided || facing > 0.0) && u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0).then_some(distance)
    }
}
