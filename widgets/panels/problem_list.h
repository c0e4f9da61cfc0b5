#pragma once

#include "widgets/document/document.h"

#include <QListWidget>

namespace chicane {

class ProblemList final : public QListWidget {
    Q_OBJECT

public:
    explicit ProblemList(Document& document);

    QSize sizeHint() const override { return {400, 58}; }
    QSize minimumSizeHint() const override { return {100, 24}; }

Q_SIGNALS:
    void placeChosen(const chicane::Vec3& position);

private:
    void refill();

    Document& m_document;
    QIcon m_errorIcon;
    QIcon m_warningIcon;
};

} // namespace chicane
