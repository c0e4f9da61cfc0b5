#pragma once

#include "core/simulation/vehicle/car.h"

#include <SDL.h>

#include <algorithm>

namespace chicane::test {

/// A gamepad that is plugged in for as long as it lives. SDL must have been started, as a Game does.
class VirtualPad {
public:
    VirtualPad()
        : m_joystick(SDL_JoystickOpen(SDL_JoystickAttachVirtual(
              SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0))) {
        drive({});
    }

    ~VirtualPad() {
        for (int index = 0; index < SDL_NumJoysticks(); ++index) {
            if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(m_joystick)) {
                SDL_JoystickDetachVirtual(index);
            }
        }
        SDL_JoystickClose(m_joystick);
    }

    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;

    void hold(SDL_GameControllerButton button, bool isDown) {
        SDL_JoystickSetVirtualButton(m_joystick, button, isDown ? SDL_PRESSED : SDL_RELEASED);
    }

    /// With the stick and the triggers. A trigger at rest is at the bottom of its axis.
    void drive(const Input& input) {
        setAxis(SDL_CONTROLLER_AXIS_LEFTX, input.steer);
        setAxis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 2 * std::max(0.0, input.throttle) - 1);
        setAxis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 2 * std::max(0.0, -input.throttle) - 1);
    }

private:
    void setAxis(SDL_GameControllerAxis axis, double share) {
        SDL_JoystickSetVirtualAxis(m_joystick, axis, static_cast<Sint16>(share * SDL_JOYSTICK_AXIS_MAX));
    }

    SDL_Joystick* m_joystick;
};

} // namespace chicane::test
