#include "widgets/play/controls.h"

#include <SDL.h>

namespace chicane {
namespace {

constexpr std::array<std::pair<SDL_GameControllerButton, Action>, 10> padActions{{
    {SDL_CONTROLLER_BUTTON_A, Action::Confirm},
    {SDL_CONTROLLER_BUTTON_B, Action::Back},
    {SDL_CONTROLLER_BUTTON_START, Action::Start},
    {SDL_CONTROLLER_BUTTON_BACK, Action::Restart},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Action::Camera},
    {SDL_CONTROLLER_BUTTON_Y, Action::Respawn},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Action::Left},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Action::Right},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, Action::Up},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Action::Down},
}};

bool startPadDriver() {
    // SDL has no window here, so it would think that the game never has the focus. Signals are Qt's to handle.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    return SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

} // namespace

struct Controls::Pad {
    std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> handle;

    SDL_JoystickID id() const { return SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(handle.get())); }
    double button(SDL_GameControllerButton which) const { return SDL_GameControllerGetButton(handle.get(), which); }

    /// A stick at rest is never quite in the middle.
    double axis(SDL_GameControllerAxis which) const {
        constexpr double deadZone = 0.12;
        const double share =
            std::max(-1.0, SDL_GameControllerGetAxis(handle.get(), which) / double{SDL_JOYSTICK_AXIS_MAX});
        return std::copysign(std::max(0.0, std::abs(share) - deadZone) / (1 - deadZone), share);
    }
};

QString nameOf(const Device& device) {
    if (device.kind == Device::Kind::Pad) {
        return QString("Pad %1").arg(device.pad + 1);
    }
    return device.kind == Device::Kind::Wasd ? "WASD" : "Arrows";
}

std::optional<Device> deviceNamed(const QString& name) {
    const int number = name.section(' ', 1).toInt();
    for (const Device& device :
         {Device{}, Device{Device::Kind::Arrows}, Device{Device::Kind::Pad, std::max(1, number) - 1}}) {
        if (nameOf(device) == name) {
            return device;
        }
    }
    return std::nullopt;
}

Controls::Controls(const KeyBindings& bindings) : m_hasPadDriver(startPadDriver()) {
    for (const KeyBindings::Binding& binding : KeyBindings::all()) {
        if (binding.holder != KeyBindings::Holder::Painter) {
            m_keySets[static_cast<std::size_t>(binding.holder)][binding.index] =
                bindings.keyOf(binding.holder, binding.index);
        }
    }
    pollPads();
}

Controls::~Controls() {
    m_pads.clear();
    if (m_hasPadDriver) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

void Controls::pressKey(int key) {
    m_heldKeys.insert(key);
    m_tappedKeys.insert(key);
    for (const Device::Kind kind : {Device::Kind::Wasd, Device::Kind::Arrows}) {
        const KeySet& keys = m_keySets[static_cast<std::size_t>(kind)];
        for (const auto& [own, action] : {std::pair(keys[KeyBindings::Respawn], Action::Respawn),
                                          {keys[KeyBindings::Camera], Action::Camera},
                                          {keys[KeyBindings::SteerLeft], Action::Left},
                                          {keys[KeyBindings::SteerRight], Action::Right},
                                          {keys[KeyBindings::Accelerate], Action::Up},
                                          {keys[KeyBindings::Brake], Action::Down}}) {
            if (key == own) {
                m_pressed.emplace_back(Device{kind}, action);
            }
        }
    }
}

void Controls::pollPads() {
    if (!m_hasPadDriver) {
        return;
    }
    const auto slotOf = [this](SDL_JoystickID id) {
        return std::ranges::find_if(m_pads, [id](const auto& pad) { return pad && pad->id() == id; });
    };
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        const auto pad = event.type == SDL_CONTROLLERBUTTONDOWN ? slotOf(event.cbutton.which) : m_pads.end();
        for (const auto& [button, action] : padActions) {
            if (pad != m_pads.end() && event.cbutton.button == button) {
                m_pressed.emplace_back(Device{Device::Kind::Pad, static_cast<int>(pad - m_pads.begin())}, action);
            }
        }
    }
    for (std::unique_ptr<Pad>& pad : m_pads) {
        if (pad && SDL_GameControllerGetAttached(pad->handle.get()) == SDL_FALSE) {
            pad.reset();
        }
    }
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
        const bool isNew =
            SDL_IsGameController(index) == SDL_TRUE && slotOf(SDL_JoystickGetDeviceInstanceID(index)) == m_pads.end();
        if (SDL_GameController* opened = isNew ? SDL_GameControllerOpen(index) : nullptr) {
            const auto free = std::ranges::find_if(m_pads, std::logical_not{});
            (free == m_pads.end() ? m_pads.emplace_back() : *free) =
                std::make_unique<Pad>(Pad{{opened, SDL_GameControllerClose}});
        }
    }
}

std::vector<std::pair<Device, Action>> Controls::poll() {
    pollPads();
    return std::exchange(m_pressed, {});
}

const Controls::Pad* Controls::padOf(const Device& device) const {
    return device.pad < std::ssize(m_pads) ? m_pads[device.pad].get() : nullptr;
}

bool Controls::isPresent(const Device& device) const {
    return device.kind != Device::Kind::Pad || padOf(device) != nullptr;
}

Input Controls::inputOf(const Device& device) const {
    if (device.kind != Device::Kind::Pad) {
        const KeySet& keys = m_keySets[static_cast<std::size_t>(device.kind)];
        return {keyDown(keys[KeyBindings::Accelerate]) - keyDown(keys[KeyBindings::Brake]),
                keyDown(keys[KeyBindings::SteerRight]) - keyDown(keys[KeyBindings::SteerLeft]),
                m_heldKeys.contains(keys[KeyBindings::Handbrake])};
    }
    const Pad* pad = padOf(device);
    if (pad == nullptr) {
        return {};
    }
    // Some pads have no triggers or stick, so the buttons drive too.
    const double ahead = std::max(pad->axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT), pad->button(SDL_CONTROLLER_BUTTON_A));
    const double back = std::max(pad->axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT), pad->button(SDL_CONTROLLER_BUTTON_B));
    const double steer = pad->axis(SDL_CONTROLLER_AXIS_LEFTX) + pad->button(SDL_CONTROLLER_BUTTON_DPAD_RIGHT) -
                         pad->button(SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    return {ahead - back, std::clamp(steer, -1.0, 1.0), pad->button(SDL_CONTROLLER_BUTTON_X) > 0};
}

bool Controls::honks(const Device& device) const {
    if (device.kind != Device::Kind::Pad) {
        return keyDown(m_keySets[static_cast<std::size_t>(device.kind)][KeyBindings::Horn]) > 0;
    }
    return padOf(device) != nullptr && padOf(device)->button(SDL_CONTROLLER_BUTTON_LEFTSHOULDER) > 0;
}

} // namespace chicane
