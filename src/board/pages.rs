//! Zeroed memory from the heap, with the methods of a memory map. WebAssembly has no such maps.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::ptr::NonNull;

const PAGE_BYTES: usize = 4096;

pub struct Pages {
    start: NonNull<u8>,
    layout: Layout,
}

// SAFETY: it owns its memory, and hands out only a raw pointer.
unsafe impl Send for Pages {}
// SAFETY: as above.
unsafe impl Sync for Pages {}

impl Pages {
    pub fn map_anon(bytes: usize) -> Result<Self, ()> {
        let layout = Layout::from_size_align(bytes.max(1), PAGE_BYTES).map_err(drop)?;
        // SAFETY: the size is not zero.
        let start = NonNull::new(unsafe { alloc_zeroed(layout) }).ok_or(())?;
        Ok(Self { start, layout })
    }

    pub const fn as_mut_ptr(&self) -> *mut u8 {
        self.start.as_ptr()
    }

    pub const fn len(&self) -> usize {
        self.layout.size()
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: the memory was allocated with this layout.
        unsafe { dealloc(self.start.as_ptr(), self.layout) };
    }
}
