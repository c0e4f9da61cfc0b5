#pragma once

#include "widgets/inspector/field.h"

#include <QWidget>

namespace chicane {

/// The widget for one field.
struct FieldControl {
    QWidget* widget = nullptr;
    /// Shows the value of a field like the one that it was made for.
    std::function<void(const Field&)> show;
};

/// Called when the user enters something. The argument makes the edit, from the field as it is by then.
struct Submit {
    using Edit = std::function<Result<Change>(const Field&, const Track&)>;

    std::function<void(const Edit&)> apply;
    /// Shows it without making it. An empty one ends that.
    std::function<void(const Edit&)> preview;

    void operator()(const Edit& edit) const { apply(edit); }
};

FieldControl controlFor(const Field& field, const Submit& submit);

} // namespace chicane
