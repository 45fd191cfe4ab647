//! What holds for every table.

use crate::support::{Folder, column, run};

#[test]
fn a_col_table_has_the_promised_columns() {
    assert_eq!(
        run("col table star --n 4..5 --winning-moves").ok(),
        "id,family,params,n,p,seed,sample,graph,winner,winning_moves\n0,star,,4,3,,,Cs,P1,1 2 3\n1,star,,5,4,,,Ds_,P2,\n"
    );
}
