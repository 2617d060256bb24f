from squads.results.exporting import export_results
from squads.results.services import recording
from squads.results.services.importing import import_results


def test_the_file_follows_corrections_and_keeps_the_order_of_seats(league, admin):
    header = "game,team,player,won,date,score"
    rows = ["1,=A,Zed,1,2026-03-31T20:00Z,2.5", "1,=A,@Al,1", "1,B,Cy;=1,0,,1", '1,B,"Bo, Jr",0']
    import_results(admin, "\n".join([header, *rows]))
    result, date = league.results.get(), "2026-03-31 20:00:00+00:00"
    assert export_results(league).splitlines() == [
        f"\ufeff{header},evensides_id",
        f"{result.pk},'=A,Zed,1,{date},2.5,{result.uid}",
        f"{result.pk},'=A,'@Al,1,{date},2.5,",
        f'"{result.pk}","B","Cy;=1","0","{date}","1",""',
        f'{result.pk},B,"Bo, Jr",0,{date},1,',
    ]
    recording.correct(admin, result, winner=None, scores=None)
    assert export_results(league).splitlines()[1] == f"{result.pk},'=A,Zed,tie,{date},,{result.uid}"
