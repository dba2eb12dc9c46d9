from games.leagues import progress
from jaliz_site.scheduling import due_task


@due_task(progress.due_results)
def score_result(result_id: int) -> None:
    progress.apply_result(result_id)


@due_task(progress.SEASONS.due_ids)
def advance_season(season_id: int) -> None:
    progress.advance(season_id)
