#pragma once

#include "drawing/overlay.h"
#include "widgets/document/document.h"
#include "widgets/document/wording.h"
#include "widgets/gestures/pointer.h"

#include <functional>
#include <memory>

namespace chicane {

inline constexpr QColor accentColour{255, 176, 32};
inline constexpr QColor handleColour{245, 247, 250};

/// Lives while the button is down. It ends in one named undo step, or in no trace.
class Gesture {
public:
    explicit Gesture(QString name) : m_name(std::move(name)) {}
    virtual ~Gesture() = default;

    const QString& name() const { return m_name; }
    /// The track as it would be if the button came up here. Called for the press and for every move.
    virtual Result<Track> drag(const Pointer& pointer) = 0;
    /// What would then be selected, if the gesture changes that as it goes.
    virtual std::optional<Selection> selection() const { return std::nullopt; }
    virtual void mark(Overlay& /*overlay*/) const {}
    /// The button came up, and the edit was accepted.
    virtual void accepted() {}

private:
    QString m_name;
};

/// A gesture that keeps no state of its own.
class PlainGesture final : public Gesture {
public:
    using Edit = std::function<Result<Track>(const Pointer&)>;

    PlainGesture(QString name, Edit edit) : Gesture(std::move(name)), m_edit(std::move(edit)) {}
    Result<Track> drag(const Pointer& pointer) override { return m_edit(pointer); }

private:
    Edit m_edit;
};

inline std::unique_ptr<Gesture> gesture(QString name, PlainGesture::Edit edit) {
    return std::make_unique<PlainGesture>(std::move(name), std::move(edit));
}

/// Says why the press does nothing.
inline std::unique_ptr<Gesture> refusal(const Error& error) {
    return gesture({}, [error](const Pointer&) -> Result<Track> { return tl::unexpected(error); });
}

/// A tile that is not placed yet.
struct Ghost {
    const TileKind* kind;
    Placement placement;
};

struct ToolLook {
    QString id; ///< Also names its icon.
    QString label;
    Qt::Key key; ///< Key_unknown for a tool that is taken up only with what it is to place.
    std::optional<Category> worksOn;
    QString shortLabel; ///< For its button, if not the same.
    bool keyTakesShift = false;

    static ToolLook of(const ObjectKind& type) {
        return {textOf(type.name),
                titleCase(labelOf(type.category)),
                static_cast<Qt::Key>(type.toolKey),
                type.category,
                textOf(type.toolLabel),
                type.toolKeyTakesShift};
    }
};

class Tool {
public:
    Tool(Document& document, ToolLook look) : m_document(document), m_look(std::move(look)) {}
    virtual ~Tool() = default;

    const ToolLook& look() const { return m_look; }
    /// What the mouse and keys do just now. A command's id in braces stands for its key.
    virtual QString hint() const = 0;
    /// Null if the press starts nothing.
    virtual std::unique_ptr<Gesture> press(const Pointer& pointer) = 0;
    /// `hover` is null during a gesture, and when the mouse is outside the views.
    virtual void mark(Overlay& /*overlay*/, const Pointer* /*hover*/) const {}
    virtual std::optional<Ghost> ghost(const Pointer& /*hover*/) const { return std::nullopt; }
    /// What a click here would do, for a tool that shows it in the track beforehand.
    virtual std::optional<Edited> preview(const Pointer& /*hover*/) { return std::nullopt; }

    /// Whether the 3D view should offer its handles on the selection just now.
    virtual bool wantsGizmo() const { return false; }

    /// Enter or Esc: ends what is being drawn.
    virtual void finish() { m_document.select({}); }
    /// These return whether the tool had a use for the key. If not, it goes to the selection.
    virtual bool reorient(Reorientation /*reorientation*/) { return false; }
    virtual bool deleteLast() { return false; }

protected:
    Document& document() const { return m_document; }

private:
    Document& m_document;
    ToolLook m_look;
};

} // namespace chicane
