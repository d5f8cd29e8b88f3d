package orderfiles

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// FuzzOrders checks that whatever is read as an order adds up to its total.
func FuzzOrders(f *testing.F) {
	f.Add("number,date,item,qty,price,discount,shipping,tax,fees,total\n1,2024-01-05,A,3,10,5,2,1,-1,27\n1,,B,1,,,,,,\n2,5/1/24,A,1,10,12,4,,,\n")
	f.Add("date,item,qty,line_total,line_discount,subtotal,tax_included,total,status\n2024-01-05,A,3,10,1,,2,8,refunded\n,B,2,,,7,,,\n2024-01-06,,,,,,,5,\n")
	f.Add("order_id,order_date,discount_total,order_total,refund_items,line_item_1\n7,2024-01-05 10:00,3,10,amount:2|date:2024-02-01,name:A|quantity:3|total:10.00\n")
	f.Fuzz(func(t *testing.T, content string) {
		for _, rows := range ordersIn(t, content) {
			record, err := newSheetOrder(rows, "IDR").record("ID")
			require.NoError(t, err)
			total := record.Shipping - record.Discount
			if !record.TaxIsIncluded {
				total += record.Tax
			}
			for _, line := range record.Lines {
				require.True(t, line.Quantity > 0 && line.UnitPrice >= 0)
				total += line.UnitPrice * models.Money(line.Quantity)
			}
			require.Equal(t, record.Total, total)
			require.NotZero(t, record.PlacedAt)
		}
	})
}

// ordersIn returns the clean rows of each order that has no problem.
func ordersIn(t *testing.T, content string) (orders [][]row) {
	watched := Kind
	watched.Clean = func(r *reading, rows []row) []row {
		earlier := r.Faults
		if rows = Kind.Clean(r, rows); r.Faults == earlier && len(rows) > 0 {
			orders = append(orders, rows)
		}
		return rows
	}
	file, err := spreadsheets.Receive(strings.NewReader(content))
	require.NoError(t, err)
	defer file.Close()
	if file.Convert(t.Context(), watched, spreadsheets.Format{Currency: "IDR"}) != nil {
		return nil
	}
	return orders
}
