BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL);
INSERT INTO "alembic_version" VALUES('e43177bfe90b');
CREATE TABLE assignment (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	duedate DATETIME, 
	course_id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name), 
	FOREIGN KEY(course_id) REFERENCES course (id)
);
INSERT INTO "assignment" VALUES('1bddb729e6f0477f82df918823494542','lesson04',NULL,'course_1_0_0');
CREATE TABLE base_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	notebook_id VARCHAR(32) NOT NULL, 
	type VARCHAR(50), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id, type), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "base_cell" VALUES('4dc041e294be4a56843e7e9fc3a0220e','fpr_at_threshold','6fcd84b917a3475d9a8d7cf9157f5910','GradeCell');
INSERT INTO "base_cell" VALUES('36cd23919dbd45378836deb26ccfcee1','auc_by_hand','6fcd84b917a3475d9a8d7cf9157f5910','GradeCell');
INSERT INTO "base_cell" VALUES('2a8889a32f08445e97356f860a409a4e','raising_the_threshold','6fcd84b917a3475d9a8d7cf9157f5910','GradeCell');
INSERT INTO "base_cell" VALUES('548f45a416cb4a659b904a7a0338c2ca','auc_below_half','6fcd84b917a3475d9a8d7cf9157f5910','GradeCell');
INSERT INTO "base_cell" VALUES('b5b15b84a3944e8488fe78478ce4c6ae','write_rank_loss','6fcd84b917a3475d9a8d7cf9157f5910','GradeCell');
INSERT INTO "base_cell" VALUES('7f95c0952c6e44f29770435c5006c229','perfect_auc_poor_accuracy','6fcd84b917a3475d9a8d7cf9157f5910','GradeCell');
INSERT INTO "base_cell" VALUES('bd7b8ba56b8a4918bd1b32ec7b53152f','written','6fcd84b917a3475d9a8d7cf9157f5910','GradeCell');
INSERT INTO "base_cell" VALUES('f3a2a2a957e244a8ba7d0612135578b0','student_id','6fcd84b917a3475d9a8d7cf9157f5910','SolutionCell');
INSERT INTO "base_cell" VALUES('02295c40ef6e4bca8ee92f3a43bb48f4','fpr_at_threshold_answer','6fcd84b917a3475d9a8d7cf9157f5910','SolutionCell');
INSERT INTO "base_cell" VALUES('e7088ba2ce9648f79cb84667acbf8fc0','auc_by_hand_answer','6fcd84b917a3475d9a8d7cf9157f5910','SolutionCell');
INSERT INTO "base_cell" VALUES('af0b8c81d3cf4c4f9ec011f4b4712848','raising_the_threshold_answer','6fcd84b917a3475d9a8d7cf9157f5910','SolutionCell');
INSERT INTO "base_cell" VALUES('224290dba6b841bbad0e0dd7527981de','auc_below_half_answer','6fcd84b917a3475d9a8d7cf9157f5910','SolutionCell');
INSERT INTO "base_cell" VALUES('9e2649a84a5045fb84cca4199b402a16','write_rank_loss_answer','6fcd84b917a3475d9a8d7cf9157f5910','SolutionCell');
INSERT INTO "base_cell" VALUES('14bd7c1076e54865ad8d3e82f3ae18eb','perfect_auc_poor_accuracy_answer','6fcd84b917a3475d9a8d7cf9157f5910','SolutionCell');
INSERT INTO "base_cell" VALUES('febcb8c065dd4af0998fd9450b3a87f5','written','6fcd84b917a3475d9a8d7cf9157f5910','SolutionCell');
CREATE TABLE comment (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_comment TEXT, 
	manual_comment TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
CREATE TABLE course (
	id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (id)
);
INSERT INTO "course" VALUES('course_1_0_0');
INSERT INTO "course" VALUES('default_course');
CREATE TABLE grade (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_score FLOAT, 
	manual_score FLOAT, 
	extra_credit FLOAT, 
	needs_manual_grade BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
CREATE TABLE grade_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "grade_cells" VALUES('4dc041e294be4a56843e7e9fc3a0220e',3.0,'code');
INSERT INTO "grade_cells" VALUES('36cd23919dbd45378836deb26ccfcee1',3.0,'code');
INSERT INTO "grade_cells" VALUES('2a8889a32f08445e97356f860a409a4e',1.0,'code');
INSERT INTO "grade_cells" VALUES('548f45a416cb4a659b904a7a0338c2ca',1.0,'code');
INSERT INTO "grade_cells" VALUES('b5b15b84a3944e8488fe78478ce4c6ae',2.0,'code');
INSERT INTO "grade_cells" VALUES('7f95c0952c6e44f29770435c5006c229',2.0,'code');
INSERT INTO "grade_cells" VALUES('bd7b8ba56b8a4918bd1b32ec7b53152f',3.0,'markdown');
CREATE TABLE notebook (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	assignment_id VARCHAR(32), 
	kernelspec VARCHAR(1024), 
	PRIMARY KEY (id), 
	UNIQUE (name, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id)
);
INSERT INTO "notebook" VALUES('6fcd84b917a3475d9a8d7cf9157f5910','lesson04','1bddb729e6f0477f82df918823494542','{"display_name": "Python 3", "language": "python", "name": "python3"}');
CREATE TABLE solution_cells (
	id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "solution_cells" VALUES('f3a2a2a957e244a8ba7d0612135578b0');
INSERT INTO "solution_cells" VALUES('02295c40ef6e4bca8ee92f3a43bb48f4');
INSERT INTO "solution_cells" VALUES('e7088ba2ce9648f79cb84667acbf8fc0');
INSERT INTO "solution_cells" VALUES('af0b8c81d3cf4c4f9ec011f4b4712848');
INSERT INTO "solution_cells" VALUES('224290dba6b841bbad0e0dd7527981de');
INSERT INTO "solution_cells" VALUES('9e2649a84a5045fb84cca4199b402a16');
INSERT INTO "solution_cells" VALUES('14bd7c1076e54865ad8d3e82f3ae18eb');
INSERT INTO "solution_cells" VALUES('febcb8c065dd4af0998fd9450b3a87f5');
CREATE TABLE source_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	locked BOOLEAN NOT NULL, 
	source TEXT, 
	checksum VARCHAR(128), 
	notebook_id VARCHAR(32), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "source_cell" VALUES('f1ce60f212814b77bd4ae29683b228f5','introduction','markdown',1,'# Assignment: 04 · ROC curves and AUC

1. Type your ID in the next cell, exactly as it is on the class roster. It decides your numbers, and you are marked against the numbers for your real ID.
2. Run each question''s cell to see it, and answer in the cell below it.
3. Save, and hand this file in under its present name.','e8e5efca2eac916fce7aaac27fe2e977','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('4f64616f150848ac98ae830236e03329','student_id','code',0,'student_id = ""  # your roster ID, between the quotes
','279a102d20b725b74859be0f633f0534','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('2361a3158a264fcf90c7e5d8e1a8e8c0','imports','code',1,'import numpy as np

from evalkit.course import homework','b38290691f6f27aca479eecf7c80427d','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('316b81ea0a7c48ef84f03d936215ea97','fpr_at_threshold_title','markdown',1,'## Exercise 1 · A rate at one threshold (3 points)','2f37d86517403783828f875da8aacd13','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('4158c48b7da84fedba15740d338a6774','fpr_at_threshold_question','code',1,'homework.ask(''autumn'', student_id, "04", "fpr_at_threshold")','8c61a426c718290b963a61a2be632dcb','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('f222b3f82d0d4b698057117d045b00fd','fpr_at_threshold_answer','code',0,'answer_1 = ...  # a number, or the arithmetic that gives it
','4a2dd5361158808d0d5f87b55c0c4acf','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('d8bd0628f362424d80701f36c9f325e4','fpr_at_threshold','code',1,'from evalkit.course import homework

homework.require_answer("04", "fpr_at_threshold", answer_1)
### BEGIN HIDDEN TESTS
homework.grade(''autumn'', "04", "fpr_at_threshold", answer_1)
### END HIDDEN TESTS','3427d4370231d46c7b7b233564ff9ef3','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('b68ceea607f34288850f9e1efc250ca4','auc_by_hand_title','markdown',1,'## Exercise 2 · AUC with a tie (3 points)','d4a2df8896041cb331e3d45897a96136','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('0db22148c295447a9a75a86772828e21','auc_by_hand_question','code',1,'homework.ask(''autumn'', student_id, "04", "auc_by_hand")','b7df6ad3119b8dc70ba212c76d980fe6','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('1aebe0e96750467a820610b30a7003c9','auc_by_hand_answer','code',0,'answer_2 = ...  # a number, or the arithmetic that gives it
','a52dc2fb7ae35d27077c9b75aa8b781a','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('2d2c7151cb7040d099c9a5ca1aee0431','auc_by_hand','code',1,'from evalkit.course import homework

homework.require_answer("04", "auc_by_hand", answer_2)
### BEGIN HIDDEN TESTS
homework.grade(''autumn'', "04", "auc_by_hand", answer_2)
### END HIDDEN TESTS','58d55e5354f0e477ee4ed55849dafdc4','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('e4b2286bc0954197bb3454883f526f97','raising_the_threshold_title','markdown',1,'## Exercise 3 · Which way do the rates move? (1 point)','671f18040bb4c625810814cdff1d4067','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('40700a4f10614ff0895b877d130a2567','raising_the_threshold_question','code',1,'homework.ask(''autumn'', student_id, "04", "raising_the_threshold")','d3913ac46b38510a09bef044fd01ee44','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('aa301ae6312c4b41aa305ba5950a80d0','raising_the_threshold_answer','code',0,'answer_3 = ...  # a letter in quotes, such as "A"
','ba4bef5e24602650ea7ed57b763ba2b1','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('9c7ca79592d146a3a8d1cc4f7dcb7f8a','raising_the_threshold','code',1,'from evalkit.course import homework

homework.require_answer("04", "raising_the_threshold", answer_3)
### BEGIN HIDDEN TESTS
homework.grade(''autumn'', "04", "raising_the_threshold", answer_3)
### END HIDDEN TESTS','6ad9bc40fed1c76c2903bcac3f2d8328','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('36ff8f71c54740718f5030a806d8dc7b','auc_below_half_title','markdown',1,'## Exercise 4 · A dreadful AUC (1 point)','76df6771144bd8f4065475a5ffabbc6f','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('83ae4cf5ffc243fe8271172ec0a38c0a','auc_below_half_question','code',1,'homework.ask(''autumn'', student_id, "04", "auc_below_half")','ba7881b9b9be9b93443694e9f04472b2','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('7690acca0b1944b4858edbfafc553939','auc_below_half_answer','code',0,'answer_4 = ...  # a letter in quotes, such as "A"
','27c175c9984431eb2182a4e21779565c','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('3e8295427ba5458992acd21b1d92e852','auc_below_half','code',1,'from evalkit.course import homework

homework.require_answer("04", "auc_below_half", answer_4)
### BEGIN HIDDEN TESTS
homework.grade(''autumn'', "04", "auc_below_half", answer_4)
### END HIDDEN TESTS','a63bd9bcaf4c629693dd4eda222109a0','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('07eaff284c334d689e66463794d2d4fc','write_rank_loss_title','markdown',1,'## Exercise 5 · Write it yourself (2 points)','fc3edba0808bb335d9812176cc67e401','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('69236466c61944388ea3fbc00ac4781b','write_rank_loss_question','code',1,'homework.ask(''autumn'', student_id, "04", "write_rank_loss")','24a51f34d6885410527c80fdd9666492','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('399b5a467fff4dc89994e4d2e6eba825','write_rank_loss_answer','code',0,'def my_rank_loss(y_true, y_score):
    """The share of (positive, negative) pairs that are out of order."""
    return ...
','6fcb9683e734274ab297dcf4ceeb19f7','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('3a7dc4bf56ce467d8f1579f96ee0d0e9','write_rank_loss','code',1,'from evalkit.course import homework

homework.require_answer("04", "write_rank_loss", my_rank_loss)
### BEGIN HIDDEN TESTS
homework.grade(''autumn'', "04", "write_rank_loss", my_rank_loss)
### END HIDDEN TESTS','c5db7266685b2a00b85b0398a17f1c6b','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('eb0491b2f06c413da8753c24d2f5197c','perfect_auc_poor_accuracy_title','markdown',1,'## Exercise 6 · Perfect, and mostly wrong (2 points)','a997dd808b2672e63213dd61fb7c70f6','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('dda539162def42ccb249427c3876d392','perfect_auc_poor_accuracy_question','code',1,'homework.ask(''autumn'', student_id, "04", "perfect_auc_poor_accuracy")','2755947149afb1c42536383811302495','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('52b1d0b2003b47599242855079ca819c','perfect_auc_poor_accuracy_answer','code',0,'answer_6 = ...  # labels and scores, such as ([1, 0, 0], [0.9, 0.4, 0.7])
','a63fc01e9f7e2a9bb7deec06005bb0be','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('bba9e4531507464ab4306d8995df56f0','perfect_auc_poor_accuracy','code',1,'from evalkit.course import homework

homework.require_answer("04", "perfect_auc_poor_accuracy", answer_6)
### BEGIN HIDDEN TESTS
homework.grade(''autumn'', "04", "perfect_auc_poor_accuracy", answer_6)
### END HIDDEN TESTS','ceca6041381a6e87f59c3156554f5c30','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('6334b5a437cc40c2a5796d9e6d99e67c','written_question','markdown',1,'## In your own words (3 points)

Explain to a doctor what an AUC of 0.9 means. Then give two things that it does not tell them.

Write about 100 words. Points go to reasons that are right and that fit this case.','c942c78fcb7cbf98d43a750cd68e7382','6fcd84b917a3475d9a8d7cf9157f5910');
INSERT INTO "source_cell" VALUES('03738eafdf824708aec680a8aa9373a6','written','markdown',0,'YOUR ANSWER HERE','620e8a66fe1ad46e7522b8fd10fbb78e','6fcd84b917a3475d9a8d7cf9157f5910');
CREATE TABLE student (
	id VARCHAR(128) NOT NULL, 
	first_name VARCHAR(128), 
	last_name VARCHAR(128), 
	email VARCHAR(128), 
	lms_user_id VARCHAR(128), 
	PRIMARY KEY (id)
);
CREATE TABLE submitted_assignment (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	student_id VARCHAR(128), 
	timestamp DATETIME, 
	extension DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (assignment_id, student_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id), 
	FOREIGN KEY(student_id) REFERENCES student (id)
);
CREATE TABLE submitted_notebook (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	notebook_id VARCHAR(32), 
	flagged BOOLEAN, 
	late_submission_penalty FLOAT, 
	PRIMARY KEY (id), 
	UNIQUE (notebook_id, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES submitted_assignment (id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
CREATE TABLE task_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
COMMIT;
