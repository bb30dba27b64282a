"""Where nbgrader keeps a course's files."""

from pathlib import Path

from nbgrader.coursedir import CourseDirectory

from evalkit.course.grading.submissions import visible


def place(course: CourseDirectory, step: str, assignment: str = ".", student: str = ".") -> Path:
    """The folder for one step: "source", "release", "submitted" or "autograded"."""
    return Path(course.format_path(getattr(course, f"{step}_directory"), student, assignment))


def student_folders(course: CourseDirectory) -> list[str]:
    """The IDs that have a folder of submissions."""
    top, excluded = place(course, "submitted"), course.student_id_exclude.split(",")
    names = (x.name for x in sorted(top.glob("*")) if x.is_dir() and visible(x, top))
    return [name for name in names if name not in excluded]
