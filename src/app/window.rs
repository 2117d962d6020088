//! The event loop. It sleeps until something changes.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use egui::{ViewportCommand, ViewportId};
use egui_winit::accesskit_winit;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use super::edit::{DragBenchmark, Editor};
use super::keystrokes::Keystrokes;
use super::meter::Meter;
use super::screen::{Drawn, Screen, Widgets};
use super::viewer::Viewer;
use super::workspace::Workspace;
use super::{Opening, theme};
use crate::diagnostic::{Error, Result, unless_it_panics};
use crate::render::Model;
use crate::render::Size;

const INSTALL: &str = "A system library may be missing. Debian and Ubuntu: sudo apt install libxcursor1 libxi6 libxkbcommon-x11-0; \
    Fedora: sudo dnf install libXcursor libXi libxkbcommon-x11";
/// A software adapter does not wait for the display, so its frames are paced: a little over 60 a second.
const SOFTWARE_FRAME: Duration = Duration::from_micros(15_800);
/// How many times in a row a lost surface or device is made again.
const MAX_RECOVERIES: u32 = 3;
/// Pixels a side of the texture of glyphs. Every zoom adds to it, and egui empties it only when it is nearly full.
const GLYPHS_SIDE: usize = 2048;

pub struct Setup {
    pub opening: Opening,
    pub size: Option<Size>,
    /// Plays once, or drags once in the editor, with no pacing, prints the frame times, and closes.
    pub measure: bool,
    /// A scene to show in front of the workspace.
    pub viewer: Option<Viewer>,
}

pub enum WindowFailure {
    /// No window could be opened, though pictures may still be drawn.
    Unavailable(Error),
    Failed(Error),
}

enum Message {
    Accessibility(accesskit_winit::Event),
    Quit,
}

impl From<accesskit_winit::Event> for Message {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Accessibility(event)
    }
}

struct Open {
    window: Arc<Window>,
    input: egui_winit::State,
    screen: Screen,
}

struct Application {
    workspace: Workspace,
    /// While there is one, it has the whole window.
    viewer: Option<Viewer>,
    size: LogicalSize<u32>,
    proxy: EventLoopProxy<Message>,
    growing: Option<JoinHandle<Model>>,
    open: Option<Open>,
    opened: Instant,
    next_frame: Option<Instant>,
    keystrokes: Keystrokes,
    is_hidden: bool,
    recoveries: u32,
    meter: Option<Meter>,
    drag_benchmark: DragBenchmark,
    failure: Option<WindowFailure>,
}

/// Returns when the window is closed. `on_interrupt` is given a way to close it from another thread.
pub fn open(setup: Setup, on_interrupt: impl FnOnce(Box<dyn Fn() + Send>)) -> Result<(), WindowFailure> {
    give_back_large_blocks();
    let workspace = Workspace::new(setup.opening).map_err(WindowFailure::Failed)?;
    let growing = std::thread::spawn(grower(&workspace));
    let event_loop = event_loop().map_err(WindowFailure::Unavailable)?;
    let quit = event_loop.create_proxy();
    on_interrupt(Box::new(move || _ = quit.send_event(Message::Quit)));
    let mut application = Application {
        workspace,
        viewer: setup.viewer,
        size: setup.size.map_or(LogicalSize::new(1280, 720), |size| LogicalSize::new(size.width, size.height)),
        proxy: event_loop.create_proxy(),
        growing: Some(growing),
        open: None,
        opened: Instant::now(),
        next_frame: None,
        keystrokes: Keystrokes::default(),
        is_hidden: false,
        recoveries: 0,
        meter: setup.measure.then(Meter::default),
        drag_benchmark: DragBenchmark::default(),
        failure: None,
    };
    let ran = event_loop.run_app(&mut application);
    ran.map_err(|cause| WindowFailure::Failed(Error::new(format!("the window was lost: {cause}"))))?;
    application.failure.map_or(Ok(()), Err)
}

/// Left to itself, glibc comes to keep freed blocks of up to 32 MiB, and a software adapter's textures are such blocks.
fn give_back_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: it only sets a number, under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

/// It grows the coarse skin, which is soonest ready. A fast adapter gets the fine one as it first draws.
fn grower(workspace: &Workspace) -> impl FnOnce() -> Model + Send + use<> {
    let (rig, appearance) =
        (Arc::clone(&workspace.controller.speller().alphabet().rig), workspace.controller.choices().appearance());
    move || Model::new(&rig, appearance.look, appearance.quality.detail(false), appearance.tone)
}

fn event_loop() -> Result<EventLoop<Message>> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(Error::new("there is no display"));
    }
    let mut builder = EventLoop::with_user_event();
    // That menu's Quit ends the program with no chance to ask about unsaved work. Without it, Cmd+Q is a key.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    // winit panics if it cannot load the keyboard's library.
    let cause = match unless_it_panics(|| builder.build()) {
        Some(Ok(event_loop)) => return Ok(event_loop),
        // Its message begins with the place in winit's own source.
        Some(Err(error)) => error.to_string().splitn(2, ": ").last().unwrap_or_default().to_owned(),
        None => "the keyboard's library could not be loaded".into(),
    };
    let is_display_at_fault = cause.contains("connection") || cause.contains("compositor");
    Err(Error::new(if is_display_at_fault {
        format!("the display does not answer ({cause})")
    } else {
        format!("{cause}. {INSTALL}")
    }))
}

impl Application {
    /// Opens the window, or gives one that lost its device a new one.
    fn start(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let (window, accessibility) = match self.open.take() {
            Some(Open { window, input, .. }) => (window, input.accesskit),
            None => {
                // Screen readers must be attached before it is first shown.
                let attributes = Window::default_attributes().with_title("Fingerspell").with_visible(false);
                let attributes = attributes.with_inner_size(self.size).with_min_inner_size(LogicalSize::new(420, 320));
                (
                    Arc::new(
                        event_loop
                            .create_window(attributes)
                            .map_err(|cause| Error::new(format!("{cause}. {INSTALL}")))?,
                    ),
                    None,
                )
            }
        };
        let (growing, grow) = (self.growing.take(), grower(&self.workspace));
        let screen =
            Screen::new(event_loop, &window, || growing.and_then(|growing| growing.join().ok()).unwrap_or_else(grow))?;
        let context = egui::Context::default();
        theme::install(&context);
        theme::follow(&context, self.workspace.controller.choices().appearance().background);
        let mut input = egui_winit::State::new(
            context,
            ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(GLYPHS_SIDE),
        );
        match accessibility {
            Some(adapter) => input.accesskit = Some(adapter),
            None => input.init_accesskit(event_loop, &window, self.proxy.clone()),
        }
        self.workspace.attach(&screen.gpu, screen.model());
        window.set_visible(true);
        window.request_redraw();
        self.open = Some(Open { window, input, screen });
        Ok(())
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some(Open { window, input, screen }) = &mut self.open else { return Ok(()) };
        self.next_frame = None;
        if self.is_hidden || window.is_minimized() == Some(true) {
            return Ok(());
        }
        let (began, context, mut staged) = (Instant::now(), input.egui_ctx().clone(), None);
        let mut raw = input.take_egui_input(window);
        raw.viewports.entry(ViewportId::ROOT).or_default().fullscreen = Some(window.fullscreen().is_some());
        // egui's own clock would start again with each new device, and the pages remember times.
        raw.time = Some(began.duration_since(self.opened).as_secs_f64());
        // egui would otherwise wake a frame early for every timer.
        raw.predicted_dt = 0.0;
        if self.keystrokes.pace(&mut raw.events) {
            window.request_redraw();
        }
        let dragged =
            self.meter.as_ref().and(self.workspace.editing()).and_then(|editor| self.drag_benchmark.events(editor));
        let is_dragging =
            dragged.map(|events| raw.events.extend(events)).inspect(|()| window.request_redraw()).is_some();
        self.viewer.take_if(|viewer| viewer.is_closed);
        let mut output = context.run_ui(raw, |ui| match &mut self.viewer {
            Some(viewer) => viewer.show(ui),
            None => staged = self.workspace.show(ui),
        });
        input.handle_platform_output(window, output.platform_output);
        let mut is_quitting = false;
        if let Some(viewport) = output.viewport_output.remove(&ViewportId::ROOT) {
            // egui's answer to Cmd+Q or Ctrl+Q.
            is_quitting = viewport.commands.contains(&ViewportCommand::Close);
            let paced = screen.gpu.is_software() && self.meter.is_none();
            self.next_frame =
                began.checked_add(viewport.repaint_delay.max(if paced { SOFTWARE_FRAME } else { Duration::ZERO }));
            egui_winit::process_viewport_commands(
                &context,
                &mut Default::default(),
                viewport.commands,
                window,
                &mut Default::default(),
            );
        }
        let primitives = context.tessellate(output.shapes, output.pixels_per_point);
        let widgets =
            Widgets { primitives, textures: output.textures_delta, pixels_per_point: output.pixels_per_point };
        let moving = is_dragging || staged.as_ref().is_some_and(|staged| staged.moving);
        let appearance = self.workspace.controller.appearance();
        let other = self
            .viewer
            .as_mut()
            .map(|viewer| viewer as &mut dyn Drawn)
            .or(self.workspace.editing().map(|editor| editor as _));
        screen.present(staged, other, appearance, widgets)?;
        if self.workspace.editor.as_ref().is_some_and(Editor::has_quit) {
            event_loop.exit();
        }
        if is_quitting {
            self.ask_to_close(event_loop);
        }
        self.recoveries = 0;
        self.meter.iter_mut().for_each(|meter| meter.frame(moving));
        if let Some(meter) = self.meter.take_if(|_| !is_dragging && !self.workspace.controller.player().is_playing()) {
            meter.report(self.workspace.editing().map(DragBenchmark::solves));
            event_loop.exit();
        }
        Ok(())
    }

    fn ask_to_close(&mut self, event_loop: &ActiveEventLoop) {
        if self.workspace.may_close() {
            return event_loop.exit();
        }
        self.viewer = None;
        self.open.iter().for_each(|open| open.window.request_redraw());
    }

    fn recover(&mut self, event_loop: &ActiveEventLoop, error: Error) -> Result<()> {
        self.recoveries += 1;
        if self.recoveries > MAX_RECOVERIES { Err(error) } else { self.start(event_loop) }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, failure: WindowFailure) {
        self.failure = Some(failure);
        event_loop.exit();
    }
}

impl ApplicationHandler<Message> for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none()
            && let Err(error) = self.start(event_loop)
        {
            self.fail(event_loop, WindowFailure::Unavailable(error));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        let wants_frame = open.input.on_window_event(&open.window, &event).repaint;
        match event {
            WindowEvent::CloseRequested => self.ask_to_close(event_loop),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                if let Err(error) = self.redraw(event_loop).or_else(|error| self.recover(event_loop, error)) {
                    self.fail(event_loop, WindowFailure::Failed(error));
                }
            }
            WindowEvent::DroppedFile(path) => {
                self.viewer = (Viewer::takes(&path) && self.workspace.editing().is_none()).then(|| Viewer::open(&path));
                if self.viewer.is_none() {
                    self.workspace.open_file(&path);
                }
                open.window.request_redraw();
            }
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                open.window.request_redraw();
            }
            _ if wants_frame => open.window.request_redraw(),
            _ => {}
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        let (Message::Accessibility(event), Some(open)) = (message, &mut self.open) else { return event_loop.exit() };
        match event.window_event {
            accesskit_winit::WindowEvent::InitialTreeRequested => open.input.egui_ctx().enable_accesskit(),
            accesskit_winit::WindowEvent::ActionRequested(request) => open.input.on_accesskit_action_request(request),
            accesskit_winit::WindowEvent::AccessibilityDeactivated => open.input.egui_ctx().disable_accesskit(),
        }
        open.window.request_redraw();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let (Some(open), Some(_)) = (&self.open, self.next_frame.take_if(|due| *due <= Instant::now())) {
            open.window.request_redraw();
        }
        event_loop.set_control_flow(self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// The surface and the clipboard must go before the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.workspace.close();
        self.open = None;
    }
}
