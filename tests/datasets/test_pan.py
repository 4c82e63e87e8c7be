import pytest

from irofeat.datasets import load_pan


@pytest.fixture
def folder(tmp_path):
    for author, texts in {"b2": ["So fun & <b> #USER#\n", ""], "007": ["Caffè ☕"]}.items():
        documents = "".join(f"<document><![CDATA[{text}]]></document>" for text in texts)
        xml = f'<author lang="en"><documents>{documents}</documents></author>'
        (tmp_path / f"{author}.xml").write_text(xml, encoding="utf-8")
    (tmp_path / "._b2.xml").write_bytes(b"\x00\x05")
    return tmp_path


@pytest.mark.parametrize("truth", ["b2:::I\n007:::NI\n", "\ufeffb2 ::: i\r\n\r\n007:::NI "])
def test_labels_are_matched_by_id(folder, truth):
    (folder / "truth.txt").write_bytes(truth.encode())
    authors = load_pan(folder)
    assert authors.index.tolist() == ["007", "b2"]
    assert authors["texts"].tolist() == [["Caffè ☕"], ["So fun & <b> #USER#", ""]]
    assert authors["label"].tolist() == [0, 1]


def test_a_test_set_has_no_labels(folder):
    assert load_pan(folder).columns.tolist() == ["texts"]


@pytest.mark.parametrize(
    ("truth", "message"),
    [
        ("b2:::I\n007:::maybe", r"truth\.txt, line 2: expected"),
        ("b2:::I\n007:::NI\nb2:::NI", "line 3: 'b2' already has the other label"),
        ("b2:::I", "such as '007'"),
        ("b2:::I\n007:::NI\nc3:::I", "such as 'c3'"),
    ],
)
def test_bad_truth_is_reported(folder, truth, message):
    (folder / "truth.txt").write_text(truth)
    with pytest.raises(ValueError, match=message):
        load_pan(folder)


def test_bad_xml_is_reported_with_its_file_and_line(folder):
    (folder / "b2.xml").write_text("<author>\n<documents></author>")
    with pytest.raises(ValueError, match=r"b2\.xml is not well-formed XML.*line 2"):
        load_pan(folder)


def test_wrong_folder(tmp_path):
    with pytest.raises(FileNotFoundError, match="Pass the folder that holds"):
        load_pan(tmp_path)


def test_markup_inside_a_document_loses_no_text(tmp_path):
    document = "<document>Oh <b>great</b> rain<br/>again</document>"
    (tmp_path / "a.xml").write_text(f"<author><documents>{document}</documents></author>")
    assert load_pan(tmp_path)["texts"].tolist() == [["Oh great rain\nagain"]]
