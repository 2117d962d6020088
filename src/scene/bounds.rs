//! Boxes along the axes.

#[cfg(feature = "app")]
use glam::Affine3A;
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether it holds something, and not at infinity.
    #[cfg(feature = "app")]
    pub fn is_real(&self) -> bool {
        self.size().is_finite()
    }

    #[cfg(feature = "app")]
    pub fn center(&self) -> Vec3 {
        0.5 * self.min + 0.5 * self.max
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    #[cfg(feature = "app")]
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|corner| {
            Vec3::from_array(std::array::from_fn(|axis| [self.min, self.max][corner >> axis & 1][axis]))
        })
    }

    /// The box round this one once `matrix` has moved it (Arvo, 1990).
    #[cfg(feature = "app")]
    pub fn moved(&self, matrix: &Affine3A) -> Self {
        let (center, half) = (matrix.transform_point3(self.center()), 0.5 * self.size());
        let reach = matrix.x_axis.abs() * half.x + matrix.y_axis.abs() * half.y + matrix.z_axis.abs() * half.z;
        Self { min: center - Vec3::from(reach), max: center + Vec3::from(reach) }
    }

    #[cfg(feature = "app")]
    pub fn contains(&self, other: &Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }
}
