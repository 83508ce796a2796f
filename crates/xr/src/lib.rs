//! An OpenXR session on Vulkan through wgpu: frames, actions and hand joints.
