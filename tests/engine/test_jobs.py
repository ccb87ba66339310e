import asyncio

from bot.engine.jobs import JobQueue


async def _started_in_order(servers, cancelled=()):
    queue, started, running = JobQueue(), [], []

    async def job(number, server):
        async with queue.turn(server), queue.turn(server):
            started.append(number)
            running.append(server)
            assert len(running) == len(set(running)) <= 2
            try:
                await asyncio.sleep(0)
                await asyncio.sleep(0)
            finally:
                running.remove(server)

    jobs = [asyncio.create_task(job(*pair)) for pair in enumerate(servers)]
    await asyncio.sleep(0)
    for number in cancelled:
        jobs[number].cancel()
    results = await asyncio.wait_for(asyncio.gather(*jobs, return_exceptions=True), 5)
    assert [number for number, result in enumerate(results) if result] == list(cancelled)
    return started


async def test_a_server_with_many_jobs_waits_behind_those_with_one():
    assert await _started_in_order([1, 1, 1, 2, 2, 2, 3, 4]) == [0, 3, 6, 7, 1, 4, 2, 5]


async def test_a_cancelled_job_gives_up_its_turn_or_its_place():
    assert await _started_in_order([1, 1, 1], cancelled=[0, 1]) == [0, 2]
