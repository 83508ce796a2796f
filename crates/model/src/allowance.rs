//! The limits on all the models of one level together. Each thing is paid for before it is made, so
//! a small file that asks for much is refused at once.

/// What has been used of one limit.
#[derive(Debug)]
pub(crate) struct Limit {
    used: u64,
    most: u64,
    words: &'static str,
}

impl Limit {
    pub(crate) fn spend(&mut self, amount: u64) -> Result<(), String> {
        match self.used.checked_add(amount).filter(|total| *total <= self.most) {
            Some(total) => self.used = total,
            None => Err(format!("with this, the models are over the limit of {}", self.words))?,
        }
        Ok(())
    }
}

#[derive(Debug)]
pub(crate) struct Allowance {
    pub(crate) bytes: Limit,
    pub(crate) triangles: Limit,
    pub(crate) corners: Limit,
    pub(crate) texels: Limit,
    pub(crate) materials: Limit,
    /// A node, a joint, and each time that a primitive is placed.
    pub(crate) pieces: Limit,
}

impl Default for Allowance {
    fn default() -> Self {
        let limit = |most, words| Limit { used: 0, most, words };
        Self {
            bytes: limit(256 << 20, "256 MiB of files"),
            triangles: limit(1_000_000, "1,000,000 triangles"),
            corners: limit(2_000_000, "2,000,000 vertices"),
            texels: limit(4 * 4096 * 4096, "as many texels as four images of 4096 by 4096"),
            materials: limit(1024, "1,024 materials"),
            pieces: limit(200_000, "200,000 nodes and primitives"),
        }
    }
}
