#include "widgets/shell/messages.h"

#include <QPushButton>

namespace chicane {

int ask(QWidget& window, const QString& title, const QString& question, const std::vector<Answer>& answers) {
    QMessageBox box(QMessageBox::Warning, title, question, QMessageBox::NoButton, &window);
    box.setTextFormat(Qt::PlainText);
    QList<QPushButton*> buttons;
    for (const Answer& answer : answers) {
        buttons.push_back(box.addButton(answer.label, answer.role));
    }
    box.setDefaultButton(buttons.front());
    box.setEscapeButton(buttons.back());
    box.exec();
    const qsizetype chosen = buttons.indexOf(box.clickedButton());
    return static_cast<int>(chosen < 0 ? buttons.size() - 1 : chosen);
}

bool reportFailure(QWidget& window, const QString& title, const Result<>& result) {
    if (!result && !result.error().wasCancelled) {
        QMessageBox box(QMessageBox::Critical, title, QString::fromStdString(result.error().message), QMessageBox::Ok,
                        &window);
        box.setTextFormat(Qt::PlainText);
        box.exec();
    }
    return result.has_value();
}

} // namespace chicane
