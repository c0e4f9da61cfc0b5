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
using Submit = std::function<void(const std::function<Result<Change>(const Field&, const Track&)>&)>;

FieldControl controlFor(const Field& field, const Submit& submit);

} // namespace chicane
