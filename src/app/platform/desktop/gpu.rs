//! Choosing a GPU: the one that draws least power, through OpenGL where nothing newer drives it.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::{RenderCreation, WgpuSettings},
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use wgpu::{Adapter, Backends, DeviceType, Instance, InstanceDescriptor, PowerPreference, RequestAdapterOptions};

/// Stands in for [`RenderPlugin`], which it adds once the display is known.
pub struct GpuPlugin;

impl Plugin for GpuPlugin {
    fn build(&self, app: &mut App) {
        let allowed = Backends::from_env().unwrap_or(Backends::all());
        let settings = WgpuSettings {
            backends: Some(allowed & Backends::PRIMARY),
            power_preference: PowerPreference::from_env().unwrap_or(PowerPreference::LowPower),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..default()
        };
        let render_creation = open_gl(app, allowed, &settings).unwrap_or_else(|| settings.into());
        // There are only a few pipelines, and a window that fell asleep before one was ready would stay blank.
        app.add_plugins(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() });
    }
}

/// A device, if OpenGL is the better choice. Bevy's own would know no display, and so could show nothing.
fn open_gl(app: &App, allowed: Backends, settings: &WgpuSettings) -> Option<RenderCreation> {
    let find = |backends: Backends, descriptor: InstanceDescriptor| {
        let instance = Instance::new(InstanceDescriptor { backends, flags: settings.instance_flags, ..descriptor });
        let options = RequestAdapterOptions { power_preference: settings.power_preference, ..default() };
        Some((block_on(instance.request_adapter(&options)).ok()?, instance))
    };
    let is_hardware = |adapter: &Adapter| adapter.get_info().device_type != DeviceType::Cpu;
    let newer = find(allowed & Backends::PRIMARY, InstanceDescriptor::new_without_display_handle());
    if newer.as_ref().is_some_and(|(adapter, _)| is_hardware(adapter)) {
        return None;
    }
    let display = Box::new(app.world().get_resource::<DisplayHandleWrapper>()?.0.clone());
    let (adapter, instance) = find(allowed & Backends::GL, InstanceDescriptor::new_with_display_handle(display))
        .filter(|(adapter, _)| newer.is_none() || is_hardware(adapter))?;
    let wanted = wgpu::DeviceDescriptor {
        required_limits: adapter.limits(),
        memory_hints: settings.memory_hints.clone(),
        ..default()
    };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
