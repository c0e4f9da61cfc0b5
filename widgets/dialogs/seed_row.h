#pragma once

#include <QHBoxLayout>
#include <QPushButton>
#include <QRandomGenerator>
#include <QSpinBox>

namespace chicane {

/// Makes the box one for a generator's seed, with a button beside it that picks another.
inline QLayout* seedRow(QSpinBox* seed) {
    constexpr int largestSeed = 999'999;
    seed->setObjectName("seed");
    seed->setRange(0, largestSeed);
    seed->setValue(1);
    auto* another = new QPushButton("Another");
    another->setAutoDefault(false);
    QObject::connect(another, &QPushButton::clicked, seed,
                     [seed] { seed->setValue(QRandomGenerator::global()->bounded(largestSeed)); });
    auto* row = new QHBoxLayout;
    row->addWidget(seed, 1);
    row->addWidget(another);
    return row;
}

} // namespace chicane
