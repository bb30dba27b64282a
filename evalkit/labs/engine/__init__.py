"""What turns a declared lab into pictures, and shows them. lab.js is the part in the browser."""
