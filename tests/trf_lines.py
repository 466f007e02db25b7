"""TRF lines for tests, laid out without the writer."""


def player(number, name, points, *cells, data=("", "", "", "", ""), rank=0):
    sex, title, federation, fide_id, born = data
    head = f"001 {number:4} {sex:1}{title:>3} {name:33} {2100 - 10 * number}"
    head += f" {federation:3} {fide_id:>11} {born:10}"
    return "  ".join([f"{head} {points:4.1f} {rank:4}", *(f"{cell:>8}" for cell in cells)]) + "\n"
