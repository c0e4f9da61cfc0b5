// Qt is not built with the thread sanitizer, which therefore cannot see the lock under which a pool hands a job to a
// busy thread. The linker sends our calls of QThreadPool::start here, where the job passes through an atomic as well.
#include <QThreadPool>

#include <atomic>
#include <functional>

void startInQt(QThreadPool* pool, QRunnable* job, int priority) asm("__real__ZN11QThreadPool5startEP9QRunnablei");
void startJob(QThreadPool* pool, QRunnable* job, int priority) asm("__wrap__ZN11QThreadPool5startEP9QRunnablei");
void startFunction(QThreadPool* pool, std::function<void()> function,
                   int priority) asm("__wrap__ZN11QThreadPool5startESt8functionIFvvEEi");

namespace {

class Handoff final : public QRunnable {
public:
    void hold(QRunnable* job) { m_job.store(job, std::memory_order_release); }

    void run() override {
        QRunnable* job = m_job.load(std::memory_order_acquire);
        const bool isOwned = job->autoDelete();
        job->run();
        if (isOwned) {
            delete job;
        }
    }

private:
    std::atomic<QRunnable*> m_job = nullptr;
};

} // namespace

void startJob(QThreadPool* pool, QRunnable* job, int priority) {
    auto* handoff = new Handoff;
    handoff->hold(job);
    startInQt(pool, handoff, priority);
}

void startFunction(QThreadPool* pool, std::function<void()> function, int priority) {
    startJob(pool, QRunnable::create(std::move(function)), priority);
}
