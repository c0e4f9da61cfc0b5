#pragma once

#include "core/model/basics/result.h"

#include <QMessageBox>

namespace chicane {

struct Answer {
    QString label;
    QMessageBox::ButtonRole role;
};

/// Returns the index of the answer. The first is the default, and closing the box gives the last.
int ask(QWidget& window, const QString& title, const QString& question, const std::vector<Answer>& answers);

/// Shows the error, if there is one that the user did not cause by cancelling. Returns whether there was none.
bool reportFailure(QWidget& window, const QString& title, const Result<>& result);

} // namespace chicane
