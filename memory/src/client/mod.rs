//! Other programs that the user has connected: who they are, and what each may read and write.
